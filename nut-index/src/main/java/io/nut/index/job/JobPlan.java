package io.nut.index.job;

import io.nut.core.Json;
import io.nut.core.schema.Schema;
import java.util.Base64;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What every task is told. It travels as JSON in the job's configuration.
 *
 * @param levelBounds null to count them back from the newest document
 * @param parts of the entries with one id, the last of the last part wins
 * @param maxErrors how many bad rows may be passed over
 */
public record JobPlan(
    Schema schema,
    int buckets,
    @Nullable List<Long> levelBounds,
    List<Part> parts,
    long maxErrors) {
  private static final String KEY = "nut.build.plan";

  /** Base64, because Hadoop would expand a ${...} in a user's field or file name. */
  void storeIn(Configuration conf) {
    conf.set(KEY, Base64.getEncoder().encodeToString(Json.write(this)));
  }

  static JobPlan from(Configuration conf) {
    return Json.read(Base64.getDecoder().decode(conf.get(KEY)), JobPlan.class);
  }

  List<Long> levelBoundsFor(long newest) {
    return levelBounds != null ? levelBounds : schema.levelBounds(newest);
  }
}
