package io.nut.client.internal.routing;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;

/** Where each shard of one generation can be searched. Immutable, but for its links' health. */
final class Routes {
  /**
   * One server's copy of a shard.
   *
   * @param runs whether the server runs the shard's slot
   * @param departed whether ZooKeeper has stopped listing the server
   */
  record Copy(ServerLink link, String group, boolean runs, boolean departed) {}

  /**
   * Who is asked for which shards, in rising order, and the shards that no one can be asked for.
   */
  record Assignment(Map<ServerLink, List<Integer>> shardsByServer, List<Integer> unassigned) {
    /** A search is as slow as its slowest server. */
    double expectedWait() {
      return shardsByServer.keySet().stream().mapToDouble(ServerLink::expectedWait).max().orElse(1);
    }
  }

  private final List<List<Copy>> copiesByShard;
  private final List<String> groups;

  Routes(List<List<Copy>> copiesByShard) {
    this.copiesByShard = copiesByShard;
    this.groups =
        copiesByShard.stream()
            .flatMap(List::stream)
            .filter(copy -> !copy.departed())
            .map(Copy::group)
            .distinct()
            .toList();
  }

  /** Draws two groups, and takes each as often as the other is slow. */
  Assignment assign(List<Integer> shards, Predicate<ServerLink> allowed) {
    if (groups.size() < 2) {
      return assign(shards, allowed, groups.isEmpty() ? "" : groups.get(0));
    }
    ThreadLocalRandom random = ThreadLocalRandom.current();
    int one = random.nextInt(groups.size());
    int other = (one + 1 + random.nextInt(groups.size() - 1)) % groups.size();
    Assignment first = assign(shards, allowed, groups.get(one));
    Assignment second = assign(shards, allowed, groups.get(other));
    double firstWait = first.expectedWait();
    return random.nextDouble() * (firstWait + second.expectedWait()) < firstWait ? second : first;
  }

  /** One healthy server that holds some of the shards without running them, if there is any. */
  Map<ServerLink, List<Integer>> anySpare(List<Integer> shards) {
    ListMultimap<ServerLink, Integer> held = ArrayListMultimap.create();
    for (int shard : shards) {
      for (Copy copy : copiesByShard.get(shard)) {
        if (!copy.runs() && !copy.departed() && copy.link().isHealthy()) {
          held.put(copy.link(), shard);
        }
      }
    }
    if (held.isEmpty()) {
      return Map.of();
    }
    ServerLink spare =
        Iterables.get(held.keySet(), ThreadLocalRandom.current().nextInt(held.keySet().size()));
    return Map.of(spare, held.get(spare));
  }

  ListMultimap<ServerLink, Integer> shardsOfHealthyServers() {
    ListMultimap<ServerLink, Integer> shards = ArrayListMultimap.create();
    for (int shard = 0; shard < copiesByShard.size(); shard++) {
      for (Copy copy : copiesByShard.get(shard)) {
        if (copy.link().isHealthy() && !copy.departed()) {
          shards.put(copy.link(), shard);
        }
      }
    }
    return shards;
  }

  private Assignment assign(List<Integer> shards, Predicate<ServerLink> allowed, String group) {
    Map<ServerLink, List<Integer>> shardsByServer = new HashMap<>();
    List<Integer> unassigned = new ArrayList<>(0);
    for (int shard : shards) {
      Copy best = null;
      int bestMerit = -1;
      for (Copy copy : copiesByShard.get(shard)) {
        int merit = allowed.test(copy.link()) ? merit(copy, group, shardsByServer.keySet()) : -1;
        if (merit > bestMerit) {
          best = copy;
          bestMerit = merit;
        }
      }
      (best == null
              ? unassigned
              : shardsByServer.computeIfAbsent(best.link(), link -> new ArrayList<>()))
          .add(shard);
    }
    return new Assignment(shardsByServer, unassigned);
  }

  /** Each reason to prefer a copy outweighs all those after it. */
  private static int merit(Copy copy, String group, Set<ServerLink> askedAnyway) {
    return (copy.link().isHealthy() ? 16 : 0)
        + (copy.departed() ? 0 : 8)
        + (copy.group().equals(group) ? 4 : 0)
        + (copy.runs() ? 2 : 0)
        + (askedAnyway.contains(copy.link()) ? 1 : 0);
  }
}
