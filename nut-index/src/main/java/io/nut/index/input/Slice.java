package io.nut.index.input;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** Some whole rows of an {@link Input}. It travels to a task as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
public interface Slice {
  /** As {@link Input#bytes}. */
  long bytes();

  /** The caller closes the reader. Remarks on how the rows were read go to {@code notes}. */
  RowReader read(Configuration conf, Consumer<String> notes);
}
