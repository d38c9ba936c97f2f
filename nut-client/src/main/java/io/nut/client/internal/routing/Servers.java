package io.nut.client.internal.routing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.nut.core.cluster.ClusterState;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.GenerationId;
import io.nut.core.cluster.GroupSpec;
import io.nut.core.cluster.ServerAdvert;
import io.nut.core.security.Credentials;
import io.nut.core.wire.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The links to search servers, kept in step with the cluster's state. Thread-safe.
 *
 * <p>A server that ZooKeeper stops listing may only have lost its session, so for a minute it stays
 * a last resort.
 */
public final class Servers implements AutoCloseable {
  private static final long REMEMBERED_NANOS = Duration.ofMinutes(1).toNanos();
  private static final int MAX_THREADS = 4;

  /** {@code departed} is when it was first missed, or null while it is listed. */
  private record Known(
      ServerAdvert advert, GroupSpec group, ServerLink link, @Nullable Long departed) {}

  private record View(
      ClusterState state, long made, List<Known> servers, Map<GenerationId, Routes> routes) {}

  private final Supplier<ClusterState> cluster;
  private final Credentials credentials;
  private final EventLoopGroup loops =
      Transport.eventLoops(
          "nut-client",
          Math.max(1, Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors() / 2)));
  private final ExecutorService lookUps =
      Executors.newCachedThreadPool(new DefaultThreadFactory("nut-client-lookup", true));
  private final HedgeBudget hedges = new HedgeBudget();
  private volatile View view;

  public Servers(Supplier<ClusterState> cluster, Credentials credentials) {
    this.credentials = credentials;
    this.cluster = cluster;
    this.view =
        new View(
            new ClusterState(new TreeMap<>(), List.of()), System.nanoTime(), List.of(), Map.of());
    var unused = loops.scheduleWithFixedDelay(this::current, 0, 200, MILLISECONDS);
  }

  /** The threads on which servers' replies arrive. */
  public Executor eventLoops() {
    return loops;
  }

  HedgeBudget hedges() {
    return hedges;
  }

  Routes routesOf(Generation generation) {
    View current = current();
    Routes known = current.routes().get(generation.id());
    return known != null
        ? known
        : current.routes().computeIfAbsent(generation.id(), id -> route(generation, current));
  }

  @SuppressWarnings("ReferenceEquality") // the watcher gives one object until something changes
  private boolean isCurrent(View known) {
    return known.state() == cluster.get() && System.nanoTime() - known.made() < REMEMBERED_NANOS;
  }

  private View current() {
    View known = view;
    return isCurrent(known) ? known : refresh();
  }

  private synchronized View refresh() {
    if (isCurrent(view)) {
      return view;
    }
    ClusterState state = cluster.get();
    long now = System.nanoTime();
    Map<String, Known> before =
        new HashMap<>(Maps.uniqueIndex(view.servers(), server -> server.advert().instance()));
    List<Known> servers = new ArrayList<>();
    for (ClusterState.Group group : state.groups()) {
      for (ServerAdvert advert : group.servers()) {
        Known known = before.remove(advert.instance());
        ServerLink link =
            known != null
                ? known.link()
                : new ServerLink(advert.id(), advert.address(), credentials, loops.next(), lookUps);
        servers.add(new Known(advert, group.spec(), link, null));
      }
    }
    for (Known gone : before.values()) {
      long departed = requireNonNullElse(gone.departed(), now);
      if (now - departed < REMEMBERED_NANOS) {
        servers.add(new Known(gone.advert(), gone.group(), gone.link(), departed));
      } else {
        gone.link().close();
      }
    }
    // Equally good copies are taken in this order, so it should differ between clients.
    Collections.shuffle(servers);
    view = new View(state, now, servers, new ConcurrentHashMap<>());
    return view;
  }

  private static Routes route(Generation generation, View view) {
    String index =
        Iterables.getFirst(
            Maps.filterValues(
                    view.state().indexes(), state -> state.uuid().equals(generation.id().index()))
                .keySet(),
            "");
    List<List<Routes.Copy>> copies = new ArrayList<>();
    IntStream.range(0, generation.shards()).forEach(shard -> copies.add(new ArrayList<>()));
    for (Known server : view.servers()) {
      ServerAdvert advert = server.advert();
      for (int shard : advert.shardsOf(generation.id())) {
        boolean runs =
            Objects.equals(
                advert.slot(), server.group().slotOf(requireNonNull(index), generation, shard));
        copies
            .get(shard)
            .add(new Routes.Copy(server.link(), advert.group(), runs, server.departed() != null));
      }
    }
    return new Routes(copies);
  }

  @Override
  public synchronized void close() {
    view.servers().forEach(server -> server.link().close());
    Transport.shutDown(loops);
    lookUps.shutdown();
  }
}
