package io.nut.client.internal;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.io.Closer;
import io.nut.cache.PageCache;
import io.nut.client.ClusterStatus;
import io.nut.client.Options;
import io.nut.client.Results;
import io.nut.client.internal.routing.Deadline;
import io.nut.client.internal.routing.FanOut;
import io.nut.client.internal.routing.Servers;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.cluster.ClusterSettings;
import io.nut.core.cluster.ClusterState;
import io.nut.core.cluster.ClusterWatcher;
import io.nut.core.cluster.Coordinator;
import io.nut.core.cluster.IndexState;
import io.nut.db.DocumentStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** What one {@link Nut} owns, and the steps of a search in their order. Thread-safe. */
public final class Session implements AutoCloseable {
  /** Enough to spread one client's load and to survive the loss of most of them. */
  private static final int GROUPS_FOLLOWED = 8;

  private final Options options;
  private final Closer parts = Closer.create();
  private final Coordinator coordinator;
  private final ClusterWatcher cluster;
  private final Servers servers;
  private final PageCache pageCache;
  private final DocumentStore store;
  private final CachedPages pages;
  private final CachedDocuments documents;
  private final Semaphore admission;
  private volatile boolean closed;

  public Session(String zooKeeper, Options options) {
    this.options = options;
    this.admission = new Semaphore(options.maxSearchesInFlight());
    try {
      coordinator =
          own(Coordinator.connect(zooKeeper, Coordinator.RELAXED_SESSION), Coordinator::close);
      ClusterSettings settings = coordinator.readSettings();
      store = own(new DocumentStore(settings.hbase()), DocumentStore::close);
      pageCache = own(PageCache.open(settings.memcached()), PageCache::close);
      cluster =
          own(ClusterWatcher.start(coordinator, GROUPS_FOLLOWED, () -> {}), ClusterWatcher::close);
      servers = own(new Servers(cluster::state), Servers::close);
    } catch (RuntimeException e) {
      close(parts);
      throw e;
    }
    pages = new CachedPages(pageCache);
    documents =
        new CachedDocuments(
            new FetchBatcher(store, servers.eventLoops()), options.documentCacheBytes());
  }

  /** Never blocks or throws. */
  public CompletableFuture<Results<byte[]>> search(String index, SearchSpec search) {
    if (closed) {
      return failedFuture(new NutException(ErrorCode.UNAVAILABLE, "the client is closed"));
    }
    if (!admission.tryAcquire()) {
      return failedFuture(
          new NutException(
              ErrorCode.OVERLOADED,
              "this client has %,d searches in flight already"
                  .formatted(options.maxSearchesInFlight())));
    }
    Deadline deadline = Deadline.after(requireNonNullElse(search.timeout, options.timeout()));
    return attempt(index, search, deadline).whenComplete((results, failure) -> admission.release());
  }

  private CompletableFuture<Results<byte[]>> attempt(
      String index, SearchSpec search, Deadline deadline) {
    try {
      Plan plan = Plan.of(index, search, cluster.state());
      return findPage(plan, search, deadline)
          .thenCompose(page ->
              documents
                  .fetch(plan.generation(), page.findings().matches(), search.cached, deadline)
                  .thenApply(found -> page.withDocuments(found, plan)))
          .exceptionallyCompose(
              failure -> recover(NutException.from(failure), plan, search, deadline));
    } catch (RuntimeException e) {
      return failedFuture(e);
    }
  }

  private CompletableFuture<Page> findPage(Plan plan, SearchSpec search, Deadline deadline) {
    LevelSearch levels =
        new LevelSearch(
            plan,
            new FanOut(servers, plan.generation(), plan.position(), deadline, search.partial));
    return search.cached
        ? pages.get(plan, deadline.timeout(), search.partial, levels::run)
        : levels.run();
  }

  /** A search whose generation was replaced under it starts again, whole, in the new one. */
  private CompletableFuture<Results<byte[]>> recover(
      NutException failure, Plan plan, SearchSpec search, Deadline deadline) {
    IndexState index = cluster.state().indexes().get(plan.index());
    if (failure.code() != ErrorCode.UNAVAILABLE
        || (index != null && index.isCurrent(plan.generation().id()))) {
      return failedFuture(failure);
    }
    return search.after == null
        ? attempt(plan.index(), search, deadline)
        : failedFuture(Cursor.expired());
  }

  public ClusterStatus status() {
    return statusOf(
        coordinator.isConnected() && !cluster.followsAllGroups()
            ? coordinator.readState()
            : cluster.state());
  }

  public ClusterStatus statusOfGroupsInUse() {
    return statusOf(cluster.state());
  }

  private ClusterStatus statusOf(ClusterState state) {
    StatusReport report = new StatusReport(state);
    store
        .check(state.publishedIndexes().stream().map(state::current).toList())
        .ifPresent(report::addOutage);
    if (!coordinator.isConnected()) {
      report.addLostRedundancy("ZooKeeper cannot be reached; this is the last state known");
    }
    pageCache
        .unreachableServers()
        .forEach(server -> report.addProblem("memcached at " + server + " cannot be reached"));
    return report.toStatus();
  }

  private <T> T own(T part, Consumer<T> close) {
    parts.register(() -> close.accept(part));
    return part;
  }

  private static void close(Closer parts) {
    try {
      parts.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    close(parts);
  }
}
