package io.nut.core.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.CharMatcher;
import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import io.nut.core.ErrorCode;
import io.nut.core.Messages;
import io.nut.core.NutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.curator.utils.PathUtils;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** A ZooKeeper session and the layout under its root. Thread-safe. Calls block. */
public final class Coordinator implements AutoCloseable {
  /** For sessions that own no node whose loss anyone waits for. */
  public static final Duration RELAXED_SESSION = Duration.ofSeconds(30);

  private static final String DEFAULT_ROOT = "/nut";
  private static final int CONNECT_SECONDS = 10;

  /** A reply must stay under 1 MB. */
  private static final int NODES_PER_READ = 10;

  private final String address;
  private final CuratorFramework curator;
  private final Layout layout;

  /** Work with Curator, which declares that it throws anything. */
  public interface Call<T extends @Nullable Object> {
    T run(CuratorFramework curator) throws Exception;
  }

  private Coordinator(String address, CuratorFramework curator, Layout layout) {
    this.address = address;
    this.curator = curator;
    this.layout = layout;
  }

  /** Connects to an address such as {@code zk1:2181,zk2:2181/nut}; the root defaults to /nut. */
  public static Coordinator connect(String address, Duration sessionTimeout) {
    Layout layout = new Layout(rootOf(address));
    CuratorFramework curator =
        CuratorFrameworkFactory.builder()
            .connectString(hostsOf(address))
            .sessionTimeoutMs((int) sessionTimeout.toMillis())
            .connectionTimeoutMs((int) Math.min(sessionTimeout.toMillis(), 3000))
            .retryPolicy(new RetryNTimes(2, 200))
            .dontUseContainerParents()
            .ensembleTracker(false)
            .build();
    curator.start();
    Coordinator coordinator = new Coordinator(address, curator, layout);
    try {
      if (!coordinator.call("connect", c -> c.blockUntilConnected(CONNECT_SECONDS, SECONDS))) {
        throw new NutException(
            ErrorCode.UNAVAILABLE,
            "ZooKeeper at %s did not answer in %d s".formatted(address, CONNECT_SECONDS));
      }
      return coordinator;
    } catch (NutException e) {
      curator.close();
      throw e;
    }
  }

  /** The part of an address before its root, checked. */
  public static String hostsOf(String address) {
    String hosts = CharMatcher.whitespace().removeFrom(address.split("/", 2)[0]);
    try {
      Splitter.on(',')
          .split(hosts)
          .forEach(host ->
              Preconditions.checkArgument(!HostAndPort.fromString(host).getHost().isEmpty()));
      PathUtils.validatePath(rootOf(address));
    } catch (IllegalArgumentException e) {
      throw NutException.invalidInput(
          Messages.quote(address) + " is no ZooKeeper address such as zk1:2181,zk2:2181/nut");
    }
    return hosts;
  }

  private static String rootOf(String address) {
    String trimmed = CharMatcher.is('/').trimTrailingFrom(address.strip());
    return trimmed.contains("/") ? trimmed.substring(trimmed.indexOf('/')) : DEFAULT_ROOT;
  }

  public Layout layout() {
    return layout;
  }

  public CuratorFramework curator() {
    return curator;
  }

  public boolean isConnected() {
    return curator.getZookeeperClient().isConnected();
  }

  /** Runs {@code call}; if ZooKeeper fails, says that it could not do {@code what}. */
  public <T extends @Nullable Object> T call(String what, Call<T> call) {
    try {
      return call.run(curator);
    } catch (NutException e) {
      throw e;
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw NutException.unavailable("cannot " + what + " (ZooKeeper at " + address + ")", e);
    }
  }

  /** Reads a JSON node, and fills {@code stat} for a versioned write to follow. */
  public <T> Optional<T> read(String path, Class<T> type, Stat stat) {
    return call(
        "read " + path,
        c -> {
          try {
            return Optional.of(Layout.decode(c.getData().storingStatIn(stat).forPath(path), type));
          } catch (KeeperException.NoNodeException e) {
            return Optional.empty();
          }
        });
  }

  /** The names under a node; none if it is not there. */
  public List<String> children(String path) {
    return call(
        "list " + path,
        c -> {
          try {
            return c.getChildren().forPath(path);
          } catch (KeeperException.NoNodeException e) {
            return List.of();
          }
        });
  }

  /** Reads every child of a node, several to a request, and leaves no watch. */
  private <T> NavigableMap<String, T> readChildren(String path, Class<T> type) {
    NavigableMap<String, T> nodes = new TreeMap<>();
    for (List<String> names : Lists.partition(children(path), NODES_PER_READ)) {
      List<Op> reads = names.stream().map(name -> Op.getData(path + "/" + name)).toList();
      List<OpResult> results =
          call("read " + path, c -> c.getZookeeperClient().getZooKeeper().multi(reads));
      for (int i = 0; i < names.size(); i++) {
        if (results.get(i) instanceof OpResult.GetDataResult node) {
          nodes.put(names.get(i), Layout.decode(node.getData(), type));
        }
      }
    }
    return nodes;
  }

  /** Reads the whole cluster once. */
  public ClusterState readState() {
    List<ClusterState.Group> groups = new ArrayList<>();
    readChildren(layout.groups(), GroupSpec.class)
        .forEach((name, spec) ->
            groups.add(
                new ClusterState.Group(
                    name,
                    spec,
                    List.copyOf(readChildren(layout.group(name), ServerAdvert.class).values()))));
    return new ClusterState(readChildren(layout.indexes(), IndexState.class), groups);
  }

  public ClusterSettings readSettings() {
    return read(layout.cluster(), ClusterSettings.class, new Stat())
        .orElseThrow(() ->
            new NutException(
                ErrorCode.UNAVAILABLE,
                "ZooKeeper at " + address + " knows no Nut cluster; start a search server first"));
  }

  @Override
  public void close() {
    curator.close();
  }
}
