package io.nut.index.maintain;

import io.nut.core.cluster.Generation;
import io.nut.core.cluster.GenerationId;
import io.nut.core.config.MaintainConfig;
import io.nut.db.ChangeLog;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The live writes on top of one generation, and whether they are worth a compaction.
 *
 * @param position how far the log has been counted
 * @param recent how many of the changes the last count added
 * @param since when the first was written
 */
record Backlog(GenerationId generation, long position, long changes, long recent, Instant since) {
  /**
   * A backlog that grows by this share, and by many changes, between counts is a bulk load, whose
   * end is worth waiting for.
   */
  private static final double STILL_LOADING = 0.02;

  private static final int BULK_CHANGES = 5000;

  /** Counts only the rows that {@code known} has not. */
  static Backlog count(Generation generation, ChangeLog log, @Nullable Backlog known) {
    Backlog before =
        known != null && known.generation.equals(generation.id())
            ? known
            : new Backlog(generation.id(), generation.logPosition(), 0, 0, Instant.MAX);
    long end = log.head().position();
    long more = log.tally(before.position, end).changes();
    Instant since =
        before.changes == 0 && more > 0 ? log.entry(before.position + 1).time() : before.since;
    return new Backlog(generation.id(), end, before.changes + more, more, since);
  }

  boolean isLarge(long documents, Instant now, MaintainConfig policy) {
    return changes > 0
        && changes * 100.0 >= (double) documents * policy.compactPercent()
        && (changes >= policy.compactChanges()
            || !since.plus(Duration.ofMinutes(policy.compactMinutes())).isAfter(now));
  }

  /** Steady writes cannot keep this true, since the backlog would have to grow exponentially. */
  boolean isStillLoading() {
    return recent >= BULK_CHANGES && recent > changes * STILL_LOADING;
  }
}
