package io.nut.search.slots;

import io.nut.core.cluster.Coordinator;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** Writes the nodes that last as long as this server's session. */
public final class EphemeralNodes {
  private EphemeralNodes() {}

  /**
   * Makes the node this session's, with this data. After an outage of ZooKeeper, the node of this
   * server's last session can outlive that session for a while; it is replaced in one step.
   */
  public static void put(Coordinator coordinator, String path, byte[] data) {
    coordinator.call(
        "write " + path,
        curator -> {
          Stat stat = curator.checkExists().forPath(path);
          if (stat == null) {
            return curator.create().withMode(CreateMode.EPHEMERAL).forPath(path, data);
          }
          if (isOfThisSession(stat, coordinator)) {
            return curator.setData().forPath(path, data);
          }
          return curator
              .transaction()
              .forOperations(
                  curator.transactionOp().delete().withVersion(stat.getVersion()).forPath(path),
                  curator
                      .transactionOp()
                      .create()
                      .withMode(CreateMode.EPHEMERAL)
                      .forPath(path, data));
        });
  }

  public static void delete(Coordinator coordinator, String path) {
    coordinator.<@Nullable Void>call(
        "delete " + path, curator -> curator.delete().quietly().forPath(path));
  }

  static boolean isOfThisSession(Stat node, Coordinator coordinator) {
    return node.getEphemeralOwner()
        == coordinator.call(
            "find the session",
            curator -> curator.getZookeeperClient().getZooKeeper().getSessionId());
  }
}
