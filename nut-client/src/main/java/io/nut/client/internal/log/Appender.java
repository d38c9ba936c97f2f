package io.nut.client.internal.log;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.nut.client.internal.routing.Deadline;
import io.nut.core.ErrorCode;
import io.nut.core.Futures;
import io.nut.core.NutException;
import io.nut.core.log.Change;
import io.nut.core.log.LogEntry;
import io.nut.db.ChangeLog;
import io.nut.db.HBaseLink;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * Appends batches to one log, in competition with every other writer. For one thread at a time.
 *
 * <p>A writer that sends row after row would starve one whose rows take longer to send. So the
 * loser of several races appends an empty row, which is quick, and whoever runs into that pauses.
 */
final class Appender {
  private static final int LOSSES_BEFORE_ASKING = 3;
  private static final Duration TURN = Duration.ofMillis(25);
  private static final Duration RETRY_PAUSE = Duration.ofMillis(50);

  /** After this long the end is read first, which is cheaper than sending a row in vain. */
  private static final long END_TRUSTED_NANOS = SECONDS.toNanos(1);

  private final ChangeLog log;
  private long end;
  private long endKnownAt = System.nanoTime() - END_TRUSTED_NANOS;

  /** What to write. It is asked again for each position that is tried. */
  interface Batch {
    List<Change> changesAt(long position);
  }

  Appender(ChangeLog log) {
    this.log = log;
  }

  /**
   * Returns the batch's position. Any failure but {@code OUTCOME_UNKNOWN} means it is not written.
   */
  long append(Batch batch, Deadline deadline) {
    if (System.nanoTime() - endKnownAt >= END_TRUSTED_NANOS) {
      end = Futures.await(log.head(deadline.remaining())).position();
    }
    for (int losses = 1; !tryNext(batch.changesAt(end + 1), deadline); losses++) {
      if (deadline.hasPassed()) {
        throw new NutException(
            ErrorCode.TIMEOUT, "other writers kept the change log busy, so nothing was written");
      }
      if (losses < LOSSES_BEFORE_ASKING) {
        catchUp(deadline);
      } else {
        askForTurn(deadline);
      }
    }
    return end;
  }

  private void catchUp(Deadline deadline) {
    LogEntry head = Futures.await(log.head(deadline.remaining()));
    end = head.position();
    if (head.changes() == 0) {
      Uninterruptibles.sleepUninterruptibly(TURN);
    }
  }

  /** Reading the end takes as long as a rival's append, so it is read only every other try. */
  private void askForTurn(Deadline deadline) {
    try {
      for (int tries = 0; !deadline.hasPassed() && !tryNext(List.of(), deadline); tries++) {
        if (tries % 3 == 0) {
          catchUp(deadline);
        }
      }
    } catch (NutException e) {
      throw e.code() == ErrorCode.OUTCOME_UNKNOWN
          ? new NutException(
              ErrorCode.UNAVAILABLE, "HBase stopped answering, and nothing was written", e)
          : e;
    }
  }

  /**
   * Settles the row after the end, and returns whether it is this one. Once a row has been sent
   * without an answer, it is that row that must be tried again: it may land at any time.
   */
  private boolean tryNext(List<Change> changes, Deadline deadline) {
    UUID token = UUID.randomUUID();
    long position = end + 1;
    for (boolean unanswered = false; ; unanswered = true) {
      try {
        boolean ours =
            Futures.await(log.append(position, token, changes, deadline.remaining()))
                || (unanswered
                    && Futures.await(log.entry(position, deadline.remaining()))
                        .token()
                        .equals(token));
        end = position;
        endKnownAt = System.nanoTime();
        return ours;
      } catch (NutException e) {
        if (HBaseLink.isMissingTable(e)) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(RETRY_PAUSE);
        if (deadline.hasPassed()) {
          endKnownAt = System.nanoTime() - END_TRUSTED_NANOS;
          throw new NutException(
              ErrorCode.OUTCOME_UNKNOWN,
              "the write may or may not be stored, and is safe to repeat: " + e.getMessage(),
              e);
        }
      }
    }
  }
}
