package io.nut.index.job;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.nut.core.schema.Schema;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** One mapper's share of a job's input. It travels to the task as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
public interface Part {
  /** About how large it is, if that is known. */
  default long bytes() {
    return BuildJob.MAX_PART_BYTES;
  }

  /** The file that it is read from. A part with none is read from HBase. */
  default Optional<Path> path() {
    return Optional.empty();
  }

  /** Where in that file it starts. */
  default long offset() {
    return 0;
  }

  PartReader open(Configuration conf, Schema schema) throws IOException;
}
