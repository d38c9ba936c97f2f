package io.nut.client.internal.log;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;

/**
 * Keeps a writer from running far ahead of the servers. HBase takes documents faster than they can
 * be indexed, and every search would have to wait for the backlog. For one thread at a time.
 */
final class Pace {
  private final LongFunction<CompletableFuture<?>> applied;
  private CompletableFuture<?> lastStep = completedFuture(true);
  private int changes;
  private long bytes;

  /**
   * {@code applied} gives a future that ends, soon and without failing, once servers have a
   * position.
   */
  Pace(LongFunction<CompletableFuture<?>> applied) {
    this.applied = applied;
  }

  /** Blocks while the servers are more than about a full row behind. */
  void keep(long position, int moreChanges, long moreBytes) {
    changes += moreChanges;
    bytes += moreBytes;
    if (changes >= WriteQueue.ROW_CHANGES / 2 || bytes >= WriteQueue.ROW_BYTES / 2) {
      changes = 0;
      bytes = 0;
      CompletableFuture<?> step = applied.apply(position);
      lastStep.join();
      lastStep = step;
    }
  }
}
