package io.nut.index.state;

import io.nut.core.cluster.GenerationId;
import io.nut.core.cluster.IndexState;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Removes what an index's state no longer lists. That is safe at any time, from any process: a
 * generation that has left the state never comes back, since its number is not given out again.
 *
 * <p>It never touches data under a UUID that ZooKeeper does not list, because ZooKeeper may be what
 * has been lost.
 */
public final class Sweeper {
  private final ClusterAccess cluster;

  public Sweeper(ClusterAccess cluster) {
    this.cluster = cluster;
  }

  /** Forgets the generations that have expired, and returns the numbers of those it removed. */
  public List<Long> sweep(String index) throws IOException {
    Optional<IndexState> tidied =
        cluster
            .states()
            .findToChange(index)
            .flatMap(found ->
                cluster
                    .states()
                    .update(
                        index,
                        found.uuid(),
                        draft -> {
                          draft.forget(old -> !old.expires().isAfter(Instant.now()));
                          draft.dropIfAbandoned();
                        }));
    if (tidied.isEmpty()) {
      return List.of();
    }
    IndexState state = tidied.get();
    cluster.states().copies().save(index, state);
    if (state.dropping()) {
      removeIndex(state.uuid());
      cluster.states().delete(index, state.uuid());
      return List.of();
    }
    Set<Long> used = new HashSet<>();
    state.kept().forEach(generation -> used.add(generation.id().number()));
    state.jobs().forEach(job -> used.addAll(job.generations()));
    List<Long> unused =
        storedNumbers(state.uuid()).stream()
            .filter(number -> number <= state.lastNumber() && !used.contains(number))
            .toList();
    for (long number : unused) {
      cluster.repository().delete(new GenerationId(state.uuid(), number));
      cluster.tables().dropDocuments(new GenerationId(state.uuid(), number));
    }
    return unused;
  }

  /** The generations that have a folder or a table, finished or not. */
  public SortedSet<Long> storedNumbers(UUID index) throws IOException {
    return Stream.concat(
            cluster.repository().list(index).stream(), cluster.tables().list(index).stream())
        .map(GenerationId::number)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The log goes first, so that from then on a write is refused. */
  void removeIndex(UUID index) throws IOException {
    cluster.tables().dropLog(index);
    for (GenerationId generation : cluster.tables().list(index)) {
      cluster.tables().dropDocuments(generation);
    }
    cluster.repository().delete(index);
  }
}
