package io.nut.core.cluster;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.SortedMap;

/** The cluster at one moment, as far as a {@link ClusterWatcher} follows it. */
public record ClusterState(SortedMap<String, IndexState> indexes, List<Group> groups) {
  /** A group and its live servers. */
  public record Group(String name, GroupSpec spec, List<ServerAdvert> servers) {
    /** Whether some server has loaded each slot, so that the group can answer alone. */
    public boolean isWhole() {
      return servers.stream().flatMap(server -> server.loadedSlots().stream()).distinct().count()
          == spec.slots();
    }
  }

  public List<ServerAdvert> servers() {
    return groups.stream().flatMap(group -> group.servers().stream()).toList();
  }

  public List<String> publishedIndexes() {
    return List.copyOf(Maps.filterValues(indexes, state -> state.current() != null).keySet());
  }

  /** For each shard, the number of servers that can search it. */
  public int[] countCopies(Generation generation) {
    int[] copies = new int[generation.shards()];
    servers().forEach(server -> server.shardsOf(generation.id()).forEach(shard -> copies[shard]++));
    return copies;
  }
}
