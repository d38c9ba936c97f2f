package io.nut.search.store;

import io.nut.core.cluster.GenerationId;
import io.nut.db.Repository;
import io.nut.lucene.search.GenerationSearcher;
import io.nut.lucene.shard.Manifest;
import io.nut.lucene.shard.StoredFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.apache.lucene.util.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This server's copy of part of a generation. Only the loader's thread changes it. */
final class LocalGeneration implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(LocalGeneration.class);

  private final Repository repository;
  private final Path folder;
  private final Manifest manifest;
  private final GenerationSearcher searcher;
  private final SortedSet<Integer> shards = new TreeSet<>();

  /** For each folder in use, when its files were last changed, as of their verification. */
  private final Map<String, List<FileTime>> verified = new HashMap<>();

  LocalGeneration(GenerationId id, Repository repository, Path folder) throws IOException {
    this.repository = repository;
    this.folder = folder;
    try (InputStream in = repository.open(id, Manifest.FILE)) {
      this.manifest = Manifest.read(in);
    }
    this.searcher = new GenerationSearcher(manifest, fetch(Manifest.DICTIONARY_FOLDER));
  }

  GenerationSearcher searcher() {
    return searcher;
  }

  List<Integer> shards() {
    return List.copyOf(shards);
  }

  boolean has(int shard) {
    return shards.contains(shard);
  }

  void load(int shard) throws IOException {
    searcher.open(shard, fetch(Manifest.shardFolder(shard)));
    Warmer.warm(searcher, manifest.generation().schema(), shard);
    shards.add(shard);
  }

  /** Closes and deletes the shards that are not {@code wanted}. */
  void keepOnly(IntPredicate wanted) throws IOException {
    for (int shard : shards()) {
      if (!wanted.test(shard)) {
        shards.remove(shard);
        verified.remove(Manifest.shardFolder(shard));
        searcher.close(shard);
        IOUtils.rm(folder.resolve(Manifest.shardFolder(shard)));
      }
    }
  }

  /** Deletes the shards that an earlier run of the server left. */
  void deleteUnusedFolders() throws IOException {
    LocalDisk.deleteFoldersExcept(folder, verified.keySet());
  }

  /** A quick check that no file has been written to or removed. */
  boolean isUntouched() {
    try {
      for (Map.Entry<String, List<FileTime>> entry : verified.entrySet()) {
        if (!changeTimes(entry.getKey()).equals(entry.getValue())) {
          return false;
        }
      }
      return true;
    } catch (IOException removed) {
      return false;
    }
  }

  /** Reads everything that is open, to check it against the manifest. */
  boolean isIntact() {
    return areIntact(verified.keySet());
  }

  /** Reads level 1, which checks it and keeps it in the operating system's page cache. */
  boolean rereadHotShards() {
    return areIntact(
        shards.stream().filter(manifest.generation()::isHot).map(Manifest::shardFolder).toList());
  }

  private boolean areIntact(Collection<String> names) {
    return names.stream()
        .allMatch(name ->
            manifest.filesOf(name).stream()
                .allMatch(file -> file.isIntactIn(folder.resolve(name))));
  }

  /** Downloads each file of a folder that is missing or damaged. */
  private Path fetch(String name) throws IOException {
    Path local = folder.resolve(name);
    for (StoredFile file : manifest.filesOf(name)) {
      if (!file.isIntactIn(local)) {
        if (Files.exists(local.resolve(file.name()))) {
          LOG.warn("{} is corrupt, and is fetched again", local.resolve(file.name()));
        }
        file.download(repository.open(manifest.generation().id(), name + "/" + file.name()), local);
      }
    }
    verified.put(name, changeTimes(name));
    return local;
  }

  private List<FileTime> changeTimes(String name) throws IOException {
    List<FileTime> times = new ArrayList<>();
    for (StoredFile file : manifest.filesOf(name)) {
      times.add(Files.getLastModifiedTime(folder.resolve(name).resolve(file.name())));
    }
    return times;
  }

  @Override
  public void close() throws IOException {
    searcher.close();
  }
}
