package io.nut.search.net;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;

/** The threads for searches that may take long. They refuse work that would wait too long. */
final class SearchWorkers implements AutoCloseable {
  private static final int QUEUE_LENGTH = 2048;
  private static final long MAX_WAIT_NANOS = Duration.ofMillis(500).toNanos();

  private record Waiting(long since, Runnable search) implements Runnable {
    @Override
    public void run() {
      search.run();
    }
  }

  private final ThreadPoolExecutor threads;

  /** There are more threads than cores, so that a few slow searches do not hold all the others. */
  SearchWorkers(int cores) {
    this.threads =
        new ThreadPoolExecutor(
            2 * cores,
            2 * cores,
            0,
            SECONDS,
            new ArrayBlockingQueue<>(QUEUE_LENGTH),
            Thread.ofPlatform().name("nut-search-", 1).daemon().factory());
  }

  /** Returns false, and does not run the search, if the server is overloaded or closing. */
  boolean offer(Runnable search) {
    long now = System.nanoTime();
    if (threads.getQueue().peek() instanceof Waiting oldest
        && now - oldest.since() > MAX_WAIT_NANOS) {
      return false;
    }
    try {
      threads.execute(new Waiting(now, search));
      return true;
    } catch (RejectedExecutionException full) {
      return false;
    }
  }

  int queued() {
    return threads.getQueue().size();
  }

  /** Lets searches finish, and never interrupts one. */
  @Override
  public void close() {
    threads.shutdown();
    boolean unused =
        Uninterruptibles.awaitTerminationUninterruptibly(threads, Duration.ofSeconds(5));
  }
}
