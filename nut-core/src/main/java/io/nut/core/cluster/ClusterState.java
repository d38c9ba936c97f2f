package io.nut.core.cluster;

import com.google.common.collect.Maps;
import io.nut.core.ErrorCode;
import io.nut.core.Messages;
import io.nut.core.NutException;
import java.util.List;
import java.util.NavigableMap;

/** The cluster at one moment, as far as a {@link ClusterWatcher} follows it. */
public record ClusterState(NavigableMap<String, IndexState> indexes, List<Group> groups) {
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

  /** The generation that searches of an index use now. */
  public Generation current(String index) {
    IndexState state = indexes.get(index);
    if (state != null && state.current() == null && state.staged() != null) {
      throw new NutException(
          ErrorCode.UNKNOWN_INDEX,
          "%s is staged and not yet published; run: nut publish %1$s".formatted(index));
    }
    if (state == null || state.current() == null) {
      throw new NutException(
          ErrorCode.UNKNOWN_INDEX, Messages.unknown("index", index, publishedIndexes()));
    }
    return state.current();
  }

  /** The generation that a build left unpublished. */
  public Generation staged(String index) {
    IndexState state = indexes.get(index);
    if (state == null || state.staged() == null) {
      throw new NutException(
          ErrorCode.UNKNOWN_INDEX,
          "%s has no staged generation; make one with: nut build %1$s FILE --no-publish"
              .formatted(index));
    }
    return state.staged();
  }

  /** For each shard, the number of servers that can search it. */
  public int[] countCopies(Generation generation) {
    int[] copies = new int[generation.shards()];
    servers().forEach(server -> server.shardsOf(generation.id()).forEach(shard -> copies[shard]++));
    return copies;
  }
}
