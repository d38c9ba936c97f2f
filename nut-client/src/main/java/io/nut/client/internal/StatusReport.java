package io.nut.client.internal;

import com.google.common.primitives.Ints;
import io.nut.client.ClusterStatus;
import io.nut.client.ClusterStatus.GroupStatus;
import io.nut.client.ClusterStatus.Health;
import io.nut.client.ClusterStatus.IndexStatus;
import io.nut.client.ClusterStatus.Role;
import io.nut.client.ClusterStatus.ServerStatus;
import io.nut.client.ClusterStatus.SlotStatus;
import io.nut.core.Messages;
import io.nut.core.cluster.ClusterState;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.GroupSpec;
import io.nut.core.cluster.ServerAdvert;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges a cluster's state. */
final class StatusReport {
  private final ClusterState state;
  private final List<String> outages = new ArrayList<>();
  private final List<String> lostRedundancy = new ArrayList<>();
  private final List<String> otherProblems = new ArrayList<>();

  private final Map<String, Long> documents = new HashMap<>();

  StatusReport(ClusterState state) {
    this.state = state;
  }

  /** Something that makes searches fail. */
  void addOutage(String outage) {
    outages.add(outage);
  }

  void addLostRedundancy(String loss) {
    lostRedundancy.add(loss);
  }

  void addProblem(String problem) {
    otherProblems.add(problem);
  }

  /** The count with live writes, in the place of the count as built. */
  void setDocuments(String index, long count) {
    documents.put(index, count);
  }

  ClusterStatus toStatus() {
    if (state.servers().isEmpty()) {
      outages.add("no search server is running");
    }
    List<GroupStatus> groups = state.groups().stream().map(this::describe).toList();
    List<ServerStatus> servers = state.servers().stream().map(this::describe).toList();
    List<IndexStatus> indexes = state.publishedIndexes().stream().map(this::describe).toList();
    List<String> problems =
        Stream.of(outages, lostRedundancy, otherProblems).flatMap(List::stream).toList();
    Health health =
        problems.isEmpty()
            ? Health.HEALTHY
            : outages.isEmpty() ? Health.DEGRADED : Health.UNAVAILABLE;
    return new ClusterStatus(
        health, outages.isEmpty() && lostRedundancy.isEmpty(), problems, groups, servers, indexes);
  }

  private GroupStatus describe(ClusterState.Group group) {
    GroupSpec spec = group.spec();
    List<SlotStatus> slots =
        IntStream.range(0, spec.slots()).mapToObj(slot -> describe(group, slot)).toList();
    int spares = (int) group.servers().stream().filter(server -> server.slot() == null).count();
    List<Integer> vacant =
        slots.stream().filter(slot -> slot.runner() == null).map(SlotStatus::slot).toList();
    if (group.servers().isEmpty()) {
      lostRedundancy.add(
          "group %s has no live server; if it is gone for good, run: nut forget-group %1$s"
              .formatted(group.name()));
    } else if (!vacant.isEmpty()) {
      lostRedundancy.add(
          "group %s has no runner for %s"
              .formatted(group.name(), Messages.numbered("slot", vacant)));
    }
    if (!group.servers().isEmpty() && spares < spec.spares()) {
      lostRedundancy.add(
          "group %s has %d of its %s"
              .formatted(group.name(), spares, Messages.count(spec.spares(), "spare")));
    }
    return new GroupStatus(group.name(), slots, spares, spec.spares());
  }

  private static SlotStatus describe(ClusterState.Group group, int slot) {
    String runner = null;
    List<String> standbys = new ArrayList<>();
    for (ServerAdvert server : group.servers()) {
      if (Objects.equals(server.slot(), slot)) {
        runner = server.id();
      } else if (server.loadedSlots().contains(slot)) {
        standbys.add(server.id());
      }
    }
    return new SlotStatus(slot, slot < group.spec().hotSlots(), runner, standbys);
  }

  private ServerStatus describe(ServerAdvert server) {
    List<Integer> loading =
        server.wantedSlots().stream().filter(slot -> !server.loadedSlots().contains(slot)).toList();
    server.copies().stream()
        .map(ServerAdvert.Copy::problem)
        .filter(Objects::nonNull)
        .forEach(problem -> otherProblems.add("server " + server.id() + " " + problem));
    if (!loading.isEmpty()) {
      lostRedundancy.add(
          "server %s has not yet loaded %s"
              .formatted(server.id(), Messages.numbered("slot", loading)));
    }
    Integer slot = server.slot();
    return new ServerStatus(
        server.id(),
        server.group(),
        slot == null ? Role.SPARE : Role.RUNNING,
        slot == null ? server.wantedSlots() : List.of(slot),
        server.loadedSlots(),
        server.address(),
        server.pid());
  }

  private IndexStatus describe(String index) {
    Generation generation = state.current(index);
    int[] copies = state.countCopies(generation);
    List<Integer> lost =
        IntStream.range(0, copies.length).filter(shard -> copies[shard] == 0).boxed().toList();
    if (!lost.isEmpty()) {
      outages.add("no server has %s of %s".formatted(Messages.numbered("shard", lost), index));
    }
    Map<Integer, Long> misfits = new HashMap<>();
    state.servers().stream()
        .flatMap(server -> server.copyOf(generation.id()).stream())
        .forEach(copy ->
            copy.misfits().forEach((shard, count) -> misfits.merge(shard, count, Math::max)));
    return new IndexStatus(
        index,
        generation.id().number(),
        documents.getOrDefault(index, generation.documents()),
        misfits.values().stream().mapToLong(Long::longValue).sum(),
        generation.buckets(),
        generation.levels(),
        Ints.min(copies),
        generation.built());
  }
}
