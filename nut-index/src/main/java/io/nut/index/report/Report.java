package io.nut.index.report;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What some request logs add up to.
 *
 * @param first the time of the earliest call; null if there is none
 */
public record Report(
    long calls,
    @Nullable Instant first,
    @Nullable Instant last,
    List<Usage> usage,
    List<Query> topQueries,
    List<Query> slowestQueries,
    List<Query> zeroHitQueries,
    List<Damage> damaged) {

  /** The calls of one operation by one application. */
  public record Usage(
      String application,
      String operation,
      long calls,
      long errors,
      long bytes,
      long meanMicros,
      long maxMicros) {}

  /** The searches of one index for one text; {@code zeroHits} of them found nothing. */
  public record Query(
      String index, String query, long calls, long zeroHits, long meanMicros, long maxMicros) {}

  /** How many {@code lines} of a file were left out, and the first few of them. */
  public record Damage(String file, long lines, List<Line> first) {}

  /** A line that was left out, counted from 1. */
  public record Line(long line, String cause) {}

  public long damagedLines() {
    return damaged.stream().mapToLong(Damage::lines).sum();
  }
}
