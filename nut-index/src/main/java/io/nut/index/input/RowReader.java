package io.nut.index.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Closeable;
import org.jspecify.annotations.Nullable;

/**
 * Gives a file's rows in order. Each failure names the file and line: a {@link BadRow} if reading
 * can go on, and otherwise a {@link NutException}.
 */
public interface RowReader extends Closeable {
  /** What the file's own syntax says about its values. */
  enum Dialect {
    /** Values have types. */
    JSON,
    /** Values are text, and the columns are separated by commas, so fractions are not. */
    COMMA_TABLE,
    /** Values are text, saved where a comma usually starts the fraction. */
    SEMICOLON_TABLE,
    OTHER_TABLE
  }

  /** Null at the end. */
  @Nullable ObjectNode next();

  /** The file and line of the row that {@link #next} gave last. It may be slow. */
  String place();

  /** How many bytes have been read, after unzipping. */
  long bytesRead();

  Dialect dialect();
}
