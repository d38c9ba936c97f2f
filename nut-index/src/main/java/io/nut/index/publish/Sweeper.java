package io.nut.index.publish;

import io.nut.core.cluster.GenerationId;
import io.nut.core.cluster.IndexState;
import io.nut.db.DocumentTables;
import io.nut.db.Repository;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** Removes the tables and folders of generations. */
public final class Sweeper {
  private final Repository repository;
  private final DocumentTables tables;

  public Sweeper(Repository repository, DocumentTables tables) {
    this.repository = repository;
    this.tables = tables;
  }

  /**
   * Removes every earlier generation that {@code state} no longer lists, and what killed builds
   * left.
   */
  public void sweep(IndexState state) throws IOException {
    Set<GenerationId> unused = new HashSet<>(repository.list(state.uuid()));
    unused.addAll(tables.list(state.uuid()));
    state.open(Instant.MIN).forEach(generation -> unused.remove(generation.id()));
    for (GenerationId generation : unused) {
      if (generation.number() < state.lastNumber()) {
        remove(generation);
      }
    }
  }

  public void remove(GenerationId generation) throws IOException {
    repository.delete(generation);
    tables.drop(generation);
  }
}
