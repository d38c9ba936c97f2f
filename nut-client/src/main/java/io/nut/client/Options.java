package io.nut.client;

import com.google.common.base.Preconditions;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;

/** How a {@link Nut} behaves. Immutable: each setter returns a changed copy. */
public final class Options {
  private static final Options DEFAULTS =
      new Options(Duration.ofSeconds(10), 64 << 20, 4096, ForkJoinPool.commonPool());

  private final Duration timeout;
  private final long documentCacheBytes;
  private final int maxSearchesInFlight;
  private final Executor callbacks;

  private Options(
      Duration timeout, long documentCacheBytes, int maxSearchesInFlight, Executor callbacks) {
    Preconditions.checkArgument(documentCacheBytes >= 0, "documentCacheBytes must not be negative");
    Preconditions.checkArgument(maxSearchesInFlight > 0, "maxSearchesInFlight must be positive");
    this.timeout = Search.checkTimeout(timeout);
    this.documentCacheBytes = documentCacheBytes;
    this.maxSearchesInFlight = maxSearchesInFlight;
    this.callbacks = callbacks;
  }

  public static Options defaults() {
    return DEFAULTS;
  }

  /** The deadline of a write, and of a search that sets none; 10 s by default. */
  public Options timeout(Duration timeout) {
    return new Options(timeout, documentCacheBytes, maxSearchesInFlight, callbacks);
  }

  public Duration timeout() {
    return timeout;
  }

  /** How much heap recently returned documents may take; 64 MB by default. */
  public Options documentCacheBytes(long bytes) {
    return new Options(timeout, bytes, maxSearchesInFlight, callbacks);
  }

  public long documentCacheBytes() {
    return documentCacheBytes;
  }

  /** Further searches are refused as overloaded; 4,096 by default. */
  public Options maxSearchesInFlight(int searches) {
    return new Options(timeout, documentCacheBytes, searches, callbacks);
  }

  public int maxSearchesInFlight() {
    return maxSearchesInFlight;
  }

  /**
   * Where the futures of {@link Index#searchAsync} complete; the common pool by default. {@code
   * Runnable::run} completes them on a network thread, which is quicker if nothing then blocks.
   */
  public Options callbacks(Executor executor) {
    return new Options(timeout, documentCacheBytes, maxSearchesInFlight, executor);
  }

  public Executor callbacks() {
    return callbacks;
  }
}
