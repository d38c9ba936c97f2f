package io.nut.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nut.core.cluster.ClusterState;
import io.nut.core.cluster.ClusterWatcher;
import io.nut.core.cluster.Coordinator;
import io.nut.core.cluster.GroupSpec;
import io.nut.core.cluster.Groups;
import io.nut.core.cluster.Layout;
import io.nut.core.cluster.ServerAdvert;
import io.nut.search.slots.EphemeralNodes;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On the real ZooKeeper, under a root of its own. */
class ClusterWatcherTest {
  private static final GroupSpec ONE_SLOT = new GroupSpec(1, 0, 0);

  @Test
  void followsOnlyAFewWholeGroupsAndReplacesOneThatBreaks() {
    String address =
        Coordinator.hostsOf(TestCluster.shared().config().zookeeper()) + "/many/groups";
    try (Coordinator coordinator = Coordinator.connect(address, Coordinator.RELAXED_SESSION)) {
      for (int number = 0; number < 30; number++) {
        String group = "g" + number;
        new Groups(coordinator).join(group, ONE_SLOT);
        ServerAdvert advert =
            new ServerAdvert(
                "s", "s", group, "127.0.0.1:1", 0, 0, List.of(0), List.of(0), List.of());
        EphemeralNodes.put(
            coordinator, coordinator.layout().advert(group, "s"), Layout.encode(advert));
      }
      try (ClusterWatcher watcher = ClusterWatcher.start(coordinator, 3, () -> {})) {
        List<ClusterState.Group> followed = watcher.state().groups();
        assertThat(followed).hasSize(3).allMatch(ClusterState.Group::isWhole);

        followed.forEach(group ->
            EphemeralNodes.delete(coordinator, coordinator.layout().advert(group.name(), "s")));
        await()
            .untilAsserted(() ->
                assertThat(watcher.state().groups())
                    .filteredOn(ClusterState.Group::isWhole)
                    .hasSize(3)
                    .doesNotContainAnyElementsOf(followed));
        assertThat(coordinator.readState().groups()).hasSize(30);
      }
    }
  }
}
