package io.nut.core.cluster;

import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.ACLProvider;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;

/** Keeps the nodes under Nut's root to those who have the secret. Nodes above it stay open. */
final class NodeAccess implements ACLProvider {
  private final String root;

  NodeAccess(Layout layout) {
    this.root = layout.root();
  }

  @Override
  public List<ACL> getDefaultAcl() {
    return ZooDefs.Ids.CREATOR_ALL_ACL;
  }

  @Override
  public List<ACL> getAclForPath(String path) {
    return (path + "/").startsWith(root + "/") ? getDefaultAcl() : ZooDefs.Ids.OPEN_ACL_UNSAFE;
  }

  /** How many secrets open a node: 0 if it needs none. */
  static long countSecrets(CuratorFramework curator, String path) throws Exception {
    return curator.getACL().forPath(path).stream()
        .filter(entry -> entry.getId().getScheme().equals("digest"))
        .count();
  }

  /** A node comes after its children, so that the root shows whether an earlier try finished. */
  static void restrict(CuratorFramework curator, String path) throws Exception {
    try {
      for (String child : curator.getChildren().forPath(path)) {
        restrict(curator, path + "/" + child);
      }
      curator.setACL().withACL(ZooDefs.Ids.CREATOR_ALL_ACL).forPath(path);
    } catch (KeeperException.NoNodeException gone) {
      // Its session ended, and it needs no guard.
    }
  }
}
