package io.nut.search.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.nut.core.cluster.Generation;
import io.nut.core.cluster.GenerationId;
import io.nut.db.Repository;
import io.nut.lucene.search.GenerationSearcher;
import io.nut.lucene.search.ShardSet;
import io.nut.lucene.shard.Manifest;
import io.nut.search.live.LogFollower;
import io.nut.search.live.LogFollowers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * This server's copy of some slots of a generation. Only the loader's thread changes it; {@link
 * #searcher} and {@link #reach} are for any.
 */
public final class LocalGeneration implements Closeable {
  private final Generation generation;
  private final LocalFiles files;
  private final GenerationSearcher searcher;
  private final Map<Integer, LogFollower> slots = new ConcurrentSkipListMap<>();

  LocalGeneration(GenerationId id, Repository repository, Path folder) throws IOException {
    this.files = new LocalFiles(id, repository, folder);
    this.generation = files.manifest().generation();
    this.searcher =
        new GenerationSearcher(files.manifest(), files.fetch(Manifest.DICTIONARY_FOLDER));
  }

  public GenerationSearcher searcher() {
    return searcher;
  }

  /** As {@link LogFollower#reach}, for all of these shards that are open. */
  public CompletableFuture<Boolean> reach(List<Integer> shards, long position) {
    CompletableFuture<Boolean> all = completedFuture(true);
    for (LogFollower slot : slots.values()) {
      if (position > slot.shards().position()
          && !Collections.disjoint(slot.shards().shards(), shards)) {
        all = all.thenCombine(slot.reach(position), Boolean::logicalAnd);
      }
    }
    return all;
  }

  LocalFiles files() {
    return files;
  }

  Map<Integer, LogFollower> slots() {
    return Collections.unmodifiableMap(slots);
  }

  /** The shards that are verified, warm and caught up. */
  List<Integer> readyShards() {
    return slots.values().stream()
        .filter(LogFollower::hasCaughtUp)
        .flatMap(slot -> slot.shards().shards().stream())
        .sorted()
        .toList();
  }

  Map<Integer, Long> misfits() {
    Map<Integer, Long> misfits = new TreeMap<>();
    slots.values().forEach(slot -> misfits.putAll(slot.shards().misfits()));
    return misfits;
  }

  /**
   * A generation that is {@code replacing} another must take its load at full speed. Any other is
   * wanted at once, as searches may have nowhere else to go.
   */
  void load(int slot, List<Integer> shards, boolean replacing, LogFollowers followers)
      throws IOException {
    Map<Integer, Path> folders = new HashMap<>();
    for (int shard : shards) {
      folders.put(shard, files.fetch(Manifest.shardFolder(shard)));
    }
    ShardSet set = new ShardSet(files.manifest(), folders, files.scratch("live-" + slot));
    searcher.add(set);
    try {
      if (replacing) {
        set.makeBitmaps();
      } else {
        set.makeBitmapsLater();
      }
      Warmer.warm(searcher, generation, set);
    } catch (IOException | RuntimeException e) {
      searcher.remove(set);
      set.close();
      throw e;
    }
    slots.put(slot, followers.follow(generation.id(), set));
  }

  /** Closes a slot's shards. Their files stay, for a next try. */
  void close(int slot) throws IOException {
    LogFollower follower = requireNonNull(slots.remove(slot));
    searcher.remove(follower.shards());
    follower.close();
  }

  /** Closes and deletes the slots that are not {@code wanted}. */
  void keepOnly(Collection<Integer> wanted) throws IOException {
    for (Map.Entry<Integer, LogFollower> slot : slots.entrySet()) {
      if (!wanted.contains(slot.getKey())) {
        close(slot.getKey());
        for (int shard : slot.getValue().shards().shards()) {
          files.delete(Manifest.shardFolder(shard));
        }
      }
    }
  }

  /** Reads level 1, which checks it and keeps it in the operating system's page cache. */
  boolean rereadHotShards() {
    return files.areIntact(
        readyShards().stream().filter(generation::isHot).map(Manifest::shardFolder).toList());
  }

  @Override
  public void close() throws IOException {
    for (int slot : slots.keySet()) {
      close(slot);
    }
    searcher.close();
  }
}
