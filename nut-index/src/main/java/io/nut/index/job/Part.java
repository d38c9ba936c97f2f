package io.nut.index.job;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.nut.core.schema.Schema;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** One mapper's share of a job's input. It travels to the task as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
public interface Part {
  /** About how large it is, if that is known. */
  default long bytes() {
    return BuildJob.MAX_PART_BYTES;
  }

  PartReader open(Configuration conf, Schema schema) throws IOException;
}
