package io.nut.core;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** The ways between code that blocks or throws and code that gives futures. */
public final class Futures {
  private Futures() {}

  /** Waits for a result, and throws a failure as a {@link NutException}. */
  public static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      // Thrown anew, so that its stack trace shows the caller and not a network thread.
      NutException cause = NutException.from(e);
      throw new NutException(cause.code(), cause.getMessage(), cause.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NutException(
          ErrorCode.UNAVAILABLE, "the thread was interrupted while it waited", e);
    }
  }

  /**
   * As {@link #await}, for a write that goes on whether or not it is waited for. An interrupt is
   * kept for later.
   */
  public static <T> T awaitOutcome(CompletableFuture<T> write) {
    var unused = write.handle((result, failure) -> true).join();
    return write.isCompletedExceptionally() ? await(write) : write.join();
  }

  /** Turns what a call throws into the failure of its future. */
  public static <T> CompletableFuture<T> attempt(Supplier<CompletableFuture<T>> call) {
    try {
      return call.get();
    } catch (RuntimeException e) {
      return failedFuture(e);
    }
  }
}
