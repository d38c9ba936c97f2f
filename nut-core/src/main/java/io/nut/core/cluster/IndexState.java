package io.nut.core.cluster;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An index's generations. It changes by versioned writes of its one node, so a publish is atomic.
 *
 * @param lastNumber the highest number given to a build so far
 * @param current what searches use; null until the first publish
 * @param staged built and being loaded by servers, but not yet searched
 * @param retired replaced, newest first
 */
public record IndexState(
    UUID uuid,
    long lastNumber,
    @Nullable Generation current,
    @Nullable Generation staged,
    List<Retired> retired) {

  /** A replaced generation, which stays open until {@code closes} for searches under way. */
  public record Retired(Generation generation, Instant closes) {}

  public static IndexState empty() {
    return new IndexState(UUID.randomUUID(), 0, null, null, List.of());
  }

  /** Takes the next number for a build, and forgets what has closed or was left staged. */
  public IndexState withNextNumber(Instant now) {
    List<Retired> open = retired.stream().filter(old -> old.closes().isAfter(now)).toList();
    return new IndexState(uuid, lastNumber + 1, current, null, open);
  }

  public IndexState withStaged(@Nullable Generation generation) {
    return new IndexState(uuid, lastNumber, current, generation, retired);
  }

  /** Makes {@code generation} current. The one it replaces stays open until {@code closes}. */
  public IndexState withCurrent(Generation generation, Instant closes) {
    List<Retired> kept = new ArrayList<>(retired);
    if (current != null) {
      kept.add(0, new Retired(current, closes));
    }
    return new IndexState(uuid, lastNumber, generation, null, kept);
  }

  public boolean isCurrent(GenerationId generation) {
    return current != null && current.id().equals(generation);
  }

  /** The generations that servers must load, the current one first. */
  public List<Generation> toLoad() {
    return Stream.of(current, staged).filter(Objects::nonNull).toList();
  }

  /** The generations that may still be searched. */
  public List<Generation> open(Instant now) {
    List<Generation> open = new ArrayList<>(toLoad());
    retired.stream()
        .filter(old -> old.closes().isAfter(now))
        .forEach(old -> open.add(old.generation()));
    return open;
  }
}
