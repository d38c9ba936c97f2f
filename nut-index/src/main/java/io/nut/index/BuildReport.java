package io.nut.index;

import com.google.common.base.Stopwatch;
import io.nut.core.cluster.Generation;
import io.nut.db.ChangeLog;
import io.nut.index.state.ClusterAccess;

/**
 * A finished build, compaction or restore.
 *
 * @param documents as built, without the live writes on top
 * @param replaced how many rows gave way to a later one with the same id
 * @param rejected how many bad rows were left out
 * @param superseded how many live writes the generation takes the place of
 * @param replayed how many lie on top of it
 * @param published false if it is only staged
 */
public record BuildReport(
    String index,
    long generation,
    long documents,
    long replaced,
    long rejected,
    long superseded,
    long replayed,
    int shards,
    int levels,
    boolean published,
    double seconds) {
  /** Counts the writes to replay. */
  public static BuildReport of(
      ClusterAccess cluster, String index, Generation made, long superseded, Stopwatch elapsed) {
    ChangeLog log = cluster.log(made.id().index());
    long replayed = log.tally(made.logPosition(), log.head().position()).changes();
    return new BuildReport(
        index,
        made.id().number(),
        made.documents(),
        0,
        0,
        superseded,
        replayed,
        made.buckets(),
        made.levels(),
        true,
        elapsed.elapsed().toMillis() / 1000.0);
  }

  BuildReport ofInput(long replacedRows, long rejectedRows, boolean wasPublished) {
    return new BuildReport(
        index,
        generation,
        documents,
        replacedRows,
        rejectedRows,
        superseded,
        replayed,
        shards,
        levels,
        wasPublished,
        seconds);
  }
}
