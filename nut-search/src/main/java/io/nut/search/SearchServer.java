package io.nut.search;

import com.google.common.io.Closer;
import com.google.common.net.HostAndPort;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.system.DiskSpaceMetrics;
import io.nut.core.cluster.ClusterSettings;
import io.nut.core.cluster.ClusterWatcher;
import io.nut.core.cluster.Coordinator;
import io.nut.core.cluster.Groups;
import io.nut.core.cluster.ServerAdvert;
import io.nut.core.config.NutConfig;
import io.nut.core.config.ServerConfig;
import io.nut.db.HBaseLink;
import io.nut.db.HadoopSettings;
import io.nut.db.Kerberos;
import io.nut.db.Repository;
import io.nut.search.live.LogFollowers;
import io.nut.search.net.Entrance;
import io.nut.search.net.SearchPort;
import io.nut.search.store.Holdings;
import io.nut.search.store.LocalDisk;
import io.nut.search.store.ShardLoader;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running search server. */
public final class SearchServer implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(SearchServer.class);

  /** Closes in the reverse order of opening: leave the group, drain, close the shards. */
  private final Closer parts;

  private final Membership membership;
  private final String address;
  private final List<Loop> loops;
  private volatile boolean closing;

  private SearchServer(NutConfig config, Path directory, MeterRegistry registry, Closer parts)
      throws IOException {
    this.parts = parts;
    ServerConfig server = config.server();
    ClusterSettings settings = config.toClusterSettings(HadoopSettings::hbaseClient);
    Entrance entrance = new Entrance(server.host(), config.security());
    Kerberos.logIn(config.security().kerberos(), config.hadoop());
    LocalDisk disk = parts.register(LocalDisk.claim(directory));
    Repository repository =
        new Repository(settings.repository(), HadoopSettings.create(config.hadoop()));
    Loop loading = new Loop("nut-loader", Duration.ofMillis(500));

    LogFollowers followers =
        new LogFollowers(HBaseLink.to(settings.hbase(), config.hadoop()), loading::wake);
    parts.register(followers::close);
    ShardLoader loader =
        parts.register(new ShardLoader(repository, disk, server.toGroupSpec(), followers));
    SearchPort port = new SearchPort(entrance, server.port(), loader, registry);
    parts.register(port::close);
    this.address = advertisedAddress(server, port.address());

    Coordinator coordinator =
        Coordinator.connect(config, Duration.ofMillis(server.sessionTimeoutMillis()));
    parts.register(coordinator::close);
    new Groups(coordinator).announce(settings);
    coordinator.restrictNodes();
    new Groups(coordinator).join(server.group(), server.toGroupSpec());

    Loop belonging = new Loop("nut-membership", Duration.ofMillis(200));
    ClusterWatcher indexes = ClusterWatcher.start(coordinator, 0, loading::wake);
    parts.register(indexes::close);
    parts.register(loading::close);
    Membership member =
        new Membership(coordinator, server, settings, disk, address, belonging::wake);
    this.membership = member;
    parts.register(member::leave);
    parts.register(belonging::close);

    // Each loop wakes the other when it has changed what the other reads.
    loading.start(() -> {
      Holdings before = loader.holdings();
      boolean more = loader.step(indexes.state().indexes(), member.wantedSlots());
      followers.forgetClosed();
      if (!loader.holdings().equals(before)) {
        belonging.wake();
      }
      return more;
    });
    belonging.start(() -> {
      List<Integer> before = member.wantedSlots();
      member.step(loader.holdings());
      if (!member.wantedSlots().equals(before)) {
        loading.wake();
      }
      return false;
    });
    this.loops = List.of(loading, belonging);

    Gauge.builder("nut.zookeeper.connected", () -> coordinator.isConnected() ? 1 : 0)
        .register(registry);
    Gauge.builder(
            "nut.server.running",
            () -> member.lastAdvert().map(ServerAdvert::slot).isPresent() ? 1 : 0)
        .register(registry);
    Gauge.builder("nut.server.wanted.slots", () -> member.wantedSlots().size()).register(registry);
    Gauge.builder("nut.server.loaded.slots", () -> loader.holdings().loadedSlots().size())
        .register(registry);
    Gauge.builder("nut.server.log.lag", followers::lagSeconds)
        .baseUnit("seconds")
        .register(registry);
    new DiskSpaceMetrics(directory.toFile()).bindTo(registry);
  }

  /** Returns once the server has joined its group; it loads its shards in the background. */
  public static SearchServer start(NutConfig config, Path directory, MeterRegistry registry)
      throws IOException {
    Closer parts = Closer.create();
    try {
      SearchServer server = new SearchServer(config, directory, registry, parts);
      LOG.info("Search server {} listens on {}", server.membership.id(), server.address);
      return server;
    } catch (IOException | RuntimeException e) {
      parts.close();
      throw e;
    }
  }

  public String address() {
    return address;
  }

  /** Whether its own threads run. It says nothing of ZooKeeper or HBase, which no restart mends. */
  public boolean isLive() {
    return loops.stream().allMatch(Loop::isSound);
  }

  /** Empty once clients know that it can answer for all of its slots. */
  public Optional<String> whyNotReady() {
    ServerAdvert advert = membership.lastAdvert().orElse(null);
    if (closing || advert == null) {
      return Optional.of(closing ? "it is stopping" : "it has not joined its group");
    }
    return advert.loadedSlots().containsAll(advert.wantedSlots())
        ? Optional.empty()
        : Optional.of("it has not loaded its slots");
  }

  private static String advertisedAddress(ServerConfig server, InetSocketAddress bound)
      throws IOException {
    if (server.advertise() != null) {
      return server.advertise();
    }
    String host =
        bound.getAddress().isAnyLocalAddress()
            ? InetAddress.getLocalHost().getCanonicalHostName()
            : server.host();
    return HostAndPort.fromParts(host, bound.getPort()).toString();
  }

  /** Hands the slot over, answers the searches that still come, and stops. */
  @Override
  public void close() throws IOException {
    closing = true;
    parts.close();
  }
}
