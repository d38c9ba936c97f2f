package io.nut.client.internal;

import com.google.common.hash.HashCode;
import io.nut.cache.PageCache;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Pages from the cache, or from an identical search that is running, before asking any server. */
final class CachedPages {
  /** Searches with different deadlines do not share, or one would fail by the other's. */
  private record Running(HashCode key, Duration timeout, boolean partial) {}

  private final PageCache cache;
  private final Map<Running, CompletableFuture<Page>> running = new ConcurrentHashMap<>();

  CachedPages(PageCache cache) {
    this.cache = cache;
  }

  CompletableFuture<Page> get(
      Plan plan, Duration timeout, boolean partial, Supplier<CompletableFuture<Page>> search) {
    Running id = new Running(plan.key(), timeout, partial);
    CompletableFuture<Page> page = new CompletableFuture<>();
    CompletableFuture<Page> joined = running.putIfAbsent(id, page);
    if (joined != null) {
      return joined;
    }
    var unused =
        cache
            .get(id.key())
            .thenCompose(stored ->
                stored
                    .flatMap(bytes -> Page.fromBytes(bytes, id.key()))
                    .map(CompletableFuture::completedFuture)
                    .orElseGet(() -> search.get().thenApply(found -> store(id.key(), found))))
            .whenComplete((found, failure) -> {
              running.remove(id);
              if (failure == null) {
                page.complete(found);
              } else {
                page.completeExceptionally(failure);
              }
            });
    return page;
  }

  private Page store(HashCode key, Page page) {
    if (page.missingShards().isEmpty()) {
      cache.put(key, page.toBytes(key));
    }
    return page;
  }
}
