package io.nut.search.store;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.GenerationId;
import io.nut.core.cluster.GroupSpec;
import io.nut.core.cluster.IndexState;
import io.nut.core.cluster.ServerAdvert;
import io.nut.db.Repository;
import io.nut.lucene.search.GenerationSearcher;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings the open shards in line with the indexes and the wanted slots. One thread calls {@link
 * #step}; the other methods are for any thread.
 */
public final class ShardLoader implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(ShardLoader.class);
  private static final Duration RETRY = Duration.ofSeconds(2);
  private static final Duration CHORES = Duration.ofMinutes(1);

  /** A shard that the server should have. */
  private record Wanted(
      String index, GenerationId generation, int shard, int slot, boolean current) {}

  private record Failure(String message, Instant retry) {}

  private final Repository repository;
  private final LocalDisk disk;
  private final GroupSpec group;
  private final Map<GenerationId, LocalGeneration> open = new ConcurrentHashMap<>();
  private final Map<Wanted, Failure> failures = new HashMap<>();
  private final Set<GenerationId> suspects = ConcurrentHashMap.newKeySet();
  private Instant nextChores = Instant.now().plus(CHORES);
  private Instant nextVerification = Instant.MIN;
  private Instant nextGlance = Instant.MIN;
  private Set<GenerationId> keptOnDisk = Set.of();
  private volatile Holdings holdings = Holdings.NONE;

  public ShardLoader(Repository repository, LocalDisk disk, GroupSpec group) {
    this.repository = repository;
    this.disk = disk;
    this.group = group;
  }

  public Holdings holdings() {
    return holdings;
  }

  public @Nullable GenerationSearcher searcherOf(GenerationId generation) {
    LocalGeneration local = open.get(generation);
    return local == null ? null : local.searcher();
  }

  /** Has a generation's files checked, after a search of it failed for no known reason. */
  public void suspect(GenerationId generation) {
    suspects.add(generation);
  }

  /** Closes what is unwanted or damaged, and loads one shard. Returns whether there was one. */
  public boolean step(Map<String, IndexState> indexes, List<Integer> slots) throws IOException {
    Instant now = Instant.now();
    closeUnwanted(indexes, slots, now);
    closeDamaged(now);
    List<Wanted> missing = findMissing(indexes, slots);
    failures.keySet().retainAll(new HashSet<>(missing));
    // Retries come last, or shards that keep failing could hold up the rebuild that mends them.
    Optional<Wanted> next =
        missing.stream()
            .filter(shard -> nextTry(shard).isBefore(now))
            .min(Comparator.comparing(this::nextTry));
    // Set before loading too: a damaged shard must leave the advert at once.
    holdings = describe(indexes, slots, missing, now);
    if (next.isEmpty()) {
      return false;
    }
    if (load(next.get())) {
      missing.remove(next.get());
    }
    holdings = describe(indexes, slots, missing, now);
    return true;
  }

  private void closeUnwanted(Map<String, IndexState> indexes, List<Integer> slots, Instant now)
      throws IOException {
    Set<GenerationId> kept = new HashSet<>();
    for (Map.Entry<String, IndexState> index : indexes.entrySet()) {
      for (Generation generation : index.getValue().open(now)) {
        kept.add(generation.id());
        LocalGeneration local = open.get(generation.id());
        if (local != null) {
          local.keepOnly(shard -> slots.contains(group.slotOf(index.getKey(), generation, shard)));
        }
      }
    }
    for (GenerationId generation : Sets.difference(open.keySet(), kept).immutableCopy()) {
      close(generation);
    }
    if (!kept.equals(keptOnDisk)) {
      keptOnDisk = kept;
      disk.keepOnly(kept);
    }
  }

  private void closeDamaged(Instant now) throws IOException {
    if (now.isBefore(nextGlance)) {
      return;
    }
    nextGlance = now.plusMillis(500);
    boolean chores = now.isAfter(nextChores);
    // A search that always fails must not keep the disk busy.
    Set<GenerationId> doubted = now.isAfter(nextVerification) ? Set.copyOf(suspects) : Set.of();
    suspects.removeAll(doubted);
    for (Map.Entry<GenerationId, LocalGeneration> entry : open.entrySet()) {
      LocalGeneration local = entry.getValue();
      if (!local.isUntouched()
          || (doubted.contains(entry.getKey()) && !local.isIntact())
          || (chores && !local.rereadHotShards())) {
        LOG.warn(
            "The files of {} have changed, so it is verified and loaded again",
            entry.getKey().label());
        close(entry.getKey());
      } else if (chores && holdings.copies().stream().allMatch(ServerAdvert.Copy::complete)) {
        local.deleteUnusedFolders();
      }
    }
    nextChores = chores ? Instant.now().plus(CHORES) : nextChores;
    nextVerification = doubted.isEmpty() ? nextVerification : Instant.now().plus(CHORES);
  }

  /**
   * What is searched now comes before what is staged, and within each the slots keep their order.
   */
  private List<Wanted> findMissing(Map<String, IndexState> indexes, List<Integer> slots) {
    List<Wanted> missing = new ArrayList<>();
    indexes.forEach((index, state) -> {
      for (Generation generation : state.toLoad()) {
        LocalGeneration local = open.get(generation.id());
        for (int shard = 0; shard < generation.shards(); shard++) {
          int slot = group.slotOf(index, generation, shard);
          if (slots.contains(slot) && (local == null || !local.has(shard))) {
            missing.add(
                new Wanted(index, generation.id(), shard, slot, state.isCurrent(generation.id())));
          }
        }
      }
    });
    missing.sort(
        Comparator.comparing((Wanted shard) -> !shard.current())
            .thenComparingInt(shard -> slots.indexOf(shard.slot())));
    return missing;
  }

  private Instant nextTry(Wanted shard) {
    Failure failure = failures.get(shard);
    return failure == null ? Instant.MIN : failure.retry();
  }

  private boolean load(Wanted wanted) {
    GenerationId id = wanted.generation();
    String what =
        "shard %d of %s generation %d".formatted(wanted.shard(), wanted.index(), id.number());
    try {
      LocalGeneration local = open.get(id);
      if (local == null) {
        local = new LocalGeneration(id, repository, disk.folderOf(id));
        open.put(id, local);
      }
      local.load(wanted.shard());
      failures.remove(wanted);
      LOG.info("Loaded {}", what);
      return true;
    } catch (IOException | RuntimeException e) {
      if (failures.put(
              wanted,
              new Failure("cannot load " + what + ": " + e.getMessage(), Instant.now().plus(RETRY)))
          == null) {
        LOG.error("Cannot load {}", what, e);
      }
      return false;
    }
  }

  private Holdings describe(
      Map<String, IndexState> indexes, List<Integer> slots, List<Wanted> missing, Instant now) {
    SortedSet<Integer> loadedSlots = new TreeSet<>(slots);
    missing.stream().filter(Wanted::current).forEach(shard -> loadedSlots.remove(shard.slot()));
    Set<GenerationId> incomplete = missing.stream().map(Wanted::generation).collect(toSet());
    Map<GenerationId, String> problems = new HashMap<>();
    failures.forEach(
        (shard, failure) -> problems.putIfAbsent(shard.generation(), failure.message()));
    List<ServerAdvert.Copy> copies = new ArrayList<>();
    for (IndexState index : indexes.values()) {
      for (Generation generation : index.open(now)) {
        LocalGeneration local = open.get(generation.id());
        List<Integer> shards = local == null ? List.of() : local.shards();
        copies.add(
            new ServerAdvert.Copy(
                generation.id(),
                shards,
                !slots.isEmpty() && !incomplete.contains(generation.id()),
                problems.get(generation.id())));
      }
    }
    // In a fixed order, so that a publish alone does not change the advert.
    copies.sort(Comparator.comparing(copy -> copy.generation().label()));
    return new Holdings(List.copyOf(loadedSlots), copies);
  }

  private void close(GenerationId generation) throws IOException {
    IOUtils.close(open.remove(generation));
  }

  /** Call it after the last {@link #step}. The files stay, for the next run. */
  @Override
  public void close() throws IOException {
    IOUtils.close(open.values());
  }
}
