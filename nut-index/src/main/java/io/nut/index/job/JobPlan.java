package io.nut.index.job;

import io.nut.core.Json;
import io.nut.core.schema.Schema;
import io.nut.index.input.FilePart;
import java.util.Base64;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** What every task is told. It travels as JSON in the job's configuration. */
record JobPlan(Schema schema, int buckets, List<FilePart> parts, int writerMegabytes) {
  private static final String KEY = "nut.build.plan";

  /** Base64, because Hadoop would expand a ${...} in a user's field or file name. */
  void storeIn(Configuration conf) {
    conf.set(KEY, Base64.getEncoder().encodeToString(Json.write(this)));
  }

  static JobPlan from(Configuration conf) {
    return Json.read(Base64.getDecoder().decode(conf.get(KEY)), JobPlan.class);
  }
}
