package io.nut.gateway;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A blocking look at the cluster. Callers share one that is running, so that they cannot pile up.
 */
final class SharedCheck<T> {
  private final Supplier<T> check;
  private final Executor blocking;
  private @Nullable CompletableFuture<T> last;

  SharedCheck(Supplier<T> check, Executor blocking) {
    this.check = check;
    this.blocking = blocking;
  }

  synchronized CompletableFuture<T> get() {
    if (last == null || last.isDone()) {
      last = CompletableFuture.supplyAsync(check, blocking);
    }
    return last;
  }
}
