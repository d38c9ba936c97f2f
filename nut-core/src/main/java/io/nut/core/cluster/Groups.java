package io.nut.core.cluster;

import io.nut.core.NutException;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;

/** Creates and removes groups. A group is made by its first server. */
public final class Groups {
  private final Coordinator coordinator;
  private final Layout layout;

  public Groups(Coordinator coordinator) {
    this.coordinator = coordinator;
    this.layout = coordinator.layout();
  }

  /** Makes the group, or checks that its live servers agree with {@code spec}. */
  public void join(String name, GroupSpec spec) {
    Stat stat = new Stat();
    GroupSpec stored = coordinator.read(layout.group(name), GroupSpec.class, stat).orElse(null);
    boolean sameSlots =
        stored != null && stored.slots() == spec.slots() && stored.hotSlots() == spec.hotSlots();
    if (stored != null && !sameSlots && stat.getNumChildren() > 0) {
      throw NutException.invalidInput(
          "group %s runs with %d slots, %d of them hot, and this server has %d and %d; to resize, start a new group"
              .formatted(name, stored.slots(), stored.hotSlots(), spec.slots(), spec.hotSlots()));
    }
    if (!spec.equals(stored)) {
      write(layout.group(name), Layout.encode(spec));
    }
    if (coordinator.children(layout.roles(name)).isEmpty()) {
      write(layout.roles(name), new byte[0]);
    }
  }

  /** Forgets a group, so that status no longer misses it. Returns false if it has a live server. */
  public boolean removeIfEmpty(String name) {
    return coordinator.call(
        "remove group " + name,
        curator -> {
          try {
            curator
                .transaction()
                .forOperations(
                    curator.transactionOp().delete().forPath(layout.roles(name)),
                    curator.transactionOp().delete().forPath(layout.group(name)));
            return true;
          } catch (KeeperException.NotEmptyException e) {
            return false;
          } catch (KeeperException.NoNodeException e) {
            return true;
          }
        });
  }

  /** Tells clients where the rest of the cluster is. */
  public void announce(ClusterSettings settings) {
    ClusterSettings stored =
        coordinator.read(layout.cluster(), ClusterSettings.class, new Stat()).orElse(null);
    if (stored != null && !stored.repository().equals(settings.repository()) && hasLiveServers()) {
      throw NutException.invalidInput(
          "the cluster's running servers use the repository %s, and this one has %s"
              .formatted(stored.repository(), settings.repository()));
    }
    if (!settings.equals(stored)) {
      write(layout.cluster(), Layout.encode(settings));
    }
  }

  private boolean hasLiveServers() {
    return coordinator.children(layout.groups()).stream()
        .anyMatch(group -> !coordinator.children(layout.group(group)).isEmpty());
  }

  private void write(String path, byte[] data) {
    // Curator's orSetData misses a node that appears while it is creating the parents.
    coordinator.createParents(path);
    coordinator.call("write " + path, curator -> curator.create().orSetData().forPath(path, data));
  }
}
