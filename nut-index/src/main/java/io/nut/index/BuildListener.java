package io.nut.index;

import io.nut.core.schema.Schema;
import java.util.Map;

/** Hears how a build is going, on the thread that runs it. */
public interface BuildListener {
  /** Hears nothing. */
  BuildListener QUIET = new BuildListener() {};

  enum Step {
    READING,
    INDEXING,
    STORING,
    PUBLISHING
  }

  default void progress(Step step, double fraction) {}

  /** Something that the user should know, and that does not stop the build. */
  default void note(String message) {}

  /** {@code reasons} says for each field why it is so. */
  default void inferred(Schema schema, Map<String, String> reasons) {}
}
