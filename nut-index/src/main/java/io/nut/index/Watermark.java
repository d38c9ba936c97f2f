package io.nut.index;

import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.cluster.IndexState;
import io.nut.db.ChangeLog;
import io.nut.index.state.ClusterAccess;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Where a build's input stands in the index's log. The input takes the place of the writes up to
 * there, and those after it are replayed on top.
 *
 * @param superseded how many writes since the previous build the input takes the place of
 */
record Watermark(long position, long superseded) {
  /** How far a user's clock may be ahead of HBase's. */
  private static final Duration CLOCK_SLACK = Duration.ofMinutes(1);

  /** Refuses to lose a write unless the user has said when the input was exported. */
  static Watermark choose(ClusterAccess cluster, String index, @Nullable AsOf asOf) {
    if (asOf instanceof AsOf.At(Instant time) && time.isAfter(Instant.now().plus(CLOCK_SLACK))) {
      throw NutException.invalidRequest("--as-of: " + time + " is in the future");
    }
    IndexState state = cluster.states().find(index).orElse(null);
    if (state == null || state.current() == null) {
      return new Watermark(0, 0);
    }
    ChangeLog log = cluster.log(state.uuid());
    long end = cluster.logEnd(state);
    long previous = state.current().lineage().logPosition();
    long position =
        asOf instanceof AsOf.At(Instant time) ? positionAt(time, log, state.logFloor(), end) : end;
    long superseded = log.tally(previous, position).changes();
    if (asOf == null && superseded > 0) {
      throw NutException.invalidRequest(
          "%s has had %s since its last build, the latest at %s. Give --as-of TIME, with the time at which the input was exported, and later writes are kept; or give --as-of now if the input holds them all"
              .formatted(
                  index,
                  Messages.count(superseded, "live write"),
                  log.entry(end).time().truncatedTo(ChronoUnit.SECONDS)));
    }
    return new Watermark(position, superseded);
  }

  private static long positionAt(Instant time, ChangeLog log, long floor, long end) {
    Instant trimmed = log.entry(floor).time();
    if (floor > 0 && !trimmed.isBefore(time)) {
      throw NutException.invalidRequest(
          "--as-of: the writes up to %s have been compacted and trimmed from the log, so they cannot be replayed; export the input again"
              .formatted(trimmed));
    }
    return log.lastBefore(time, floor, end);
  }
}
