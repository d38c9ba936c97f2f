package io.nut.search.live;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.nut.core.ErrorCode;
import io.nut.core.Futures;
import io.nut.core.NutException;
import io.nut.core.log.LogRow;
import io.nut.db.ChangeLog;
import io.nut.db.HBaseLink;
import io.nut.lucene.search.ShardSet;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies the change log to one set of shards. It reads when a search names a position that it has
 * not reached, and otherwise when it is polled. Thread-safe; it owns the set.
 */
public final class LogFollower implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(LogFollower.class);
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(5);
  private static final int MAX_WAITING = 4096;
  private static final CompletableFuture<Boolean> REACHED = completedFuture(true);

  /** {@code readsBefore} is how many reads had begun when the search came. */
  private record Waiter(long position, long readsBefore, CompletableFuture<Boolean> reached) {}

  private final ShardSet shards;
  private final ChangeLog log;
  private final Executor threads;
  private final Runnable onChange;

  /** Held while the set is written to or closed. */
  private final Object writing = new Object();

  private final List<Waiter> waiters = new ArrayList<>();
  private long reads;
  private boolean running;
  private volatile boolean closed;
  private volatile boolean caughtUp;
  private volatile @Nullable String problem;
  private volatile boolean broken;
  private volatile long wholeAt = System.nanoTime();

  /** {@code onChange} is told when it has first caught up, and when it breaks. */
  public LogFollower(ShardSet shards, ChangeLog log, Executor threads, Runnable onChange) {
    this.shards = shards;
    this.log = log;
    this.threads = threads;
    this.onChange = onChange;
  }

  public ShardSet shards() {
    return shards;
  }

  /** Whether it has once reached the end of the log, so that searches will not wait long for it. */
  public boolean hasCaughtUp() {
    return caughtUp;
  }

  /** Whether it can go no further, because the log is trimmed or the set failed. */
  public boolean isBroken() {
    return broken;
  }

  /** How long ago it last held the whole log; zero unless it serves searches. */
  Duration lag() {
    return caughtUp && !closed ? Duration.ofNanos(System.nanoTime() - wholeAt) : Duration.ZERO;
  }

  boolean isClosed() {
    return closed;
  }

  /** Why its last read failed. */
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** Completes when the position is applied, or with false if this copy never will have it. */
  public CompletableFuture<Boolean> reach(long position) {
    if (position <= shards.position()) {
      return REACHED;
    }
    synchronized (this) {
      if (closed || broken) {
        return completedFuture(false);
      }
      if (waiters.size() == MAX_WAITING) {
        return failedFuture(
            new NutException(
                ErrorCode.OVERLOADED, "too many searches are waiting for the change log"));
      }
      Waiter waiter = new Waiter(position, reads, new CompletableFuture<>());
      waiters.add(waiter);
      poll();
      return waiter.reached();
    }
  }

  /** Reads what is new, in the background. */
  public synchronized void poll() {
    if (!running && !closed && !broken) {
      running = true;
      threads.execute(this::follow);
    }
  }

  private void follow() {
    boolean idle = true;
    for (boolean again = true; again; ) {
      long began = System.nanoTime();
      long read = beginRead();
      boolean more = false;
      boolean atEnd = false;
      NutException failure = null;
      try {
        // One read may stop anywhere, so before it first serves it asks where the end is.
        long end =
            caughtUp
                ? 0
                : unlessMissing(() -> Futures.await(log.head(READ_TIMEOUT)).position(), 0L);
        List<LogRow> rows =
            unlessMissing(
                () -> log.read(shards.position(), Long.MAX_VALUE, READ_TIMEOUT), List.of());
        atEnd = rows.isEmpty();
        apply(rows, idle);
        more = ChangeLog.mayBeCutShort(rows) || (!atEnd && shards.position() < end);
        idle = false;
        problem = null;
        wholeAt = more ? wholeAt : began;
      } catch (NutException e) {
        failure = e;
        problem = e.getMessage();
      } catch (IOException | RuntimeException e) {
        LOG.error("Cannot apply the change log after position {}", shards.position(), e);
        problem = "cannot apply the change log: " + e.getMessage();
        broken = true;
        onChange.run();
      }
      if (!more && problem == null && !caughtUp) {
        caughtUp = true;
        onChange.run();
      }
      again = endRead(atEnd ? read : -1, more, failure);
    }
  }

  private static <T> T unlessMissing(Supplier<T> read, T ofEmptyLog) {
    try {
      return read.get();
    } catch (NutException e) {
      if (HBaseLink.isMissingTable(e)) {
        // Nothing can have been written to it, and a search that names a position is still refused.
        return ofEmptyLog;
      }
      throw e;
    }
  }

  private void apply(List<LogRow> rows, boolean idle) throws IOException {
    synchronized (writing) {
      if (!closed && !rows.isEmpty()) {
        shards.apply(rows);
      } else if (!closed && idle) {
        shards.settle();
      }
    }
  }

  private synchronized long beginRead() {
    return reads++;
  }

  /**
   * Answers the waiters that this read has settled, and returns whether to read again. {@code
   * emptyRead} is its number if it found no row, and otherwise -1.
   */
  private boolean endRead(long emptyRead, boolean more, @Nullable NutException failure) {
    long position = shards.position();
    List<Waiter> settled = new ArrayList<>();
    boolean again;
    synchronized (this) {
      boolean over = closed || broken || failure != null;
      // A read that began after a search came, and found nothing, shows that its row does not
      // exist.
      waiters.removeIf(waiter ->
          (over || waiter.position() <= position || waiter.readsBefore() <= emptyRead)
              && settled.add(waiter));
      again = !over && (more || !waiters.isEmpty());
      running = again;
    }
    for (Waiter waiter : settled) {
      if (failure != null && waiter.position() > position) {
        waiter.reached().completeExceptionally(failure);
      } else {
        waiter.reached().complete(waiter.position() <= position);
      }
    }
    return again;
  }

  @Override
  public void close() throws IOException {
    closed = true;
    synchronized (writing) {
      shards.close();
    }
  }
}
