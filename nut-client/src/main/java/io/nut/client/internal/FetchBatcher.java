package io.nut.client.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.collect.Lists;
import io.nut.client.internal.routing.Deadline;
import io.nut.core.cluster.Generation;
import io.nut.core.search.Match;
import io.nut.db.DocumentStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Joins the document reads that are asked for in one turn of an event loop. Servers' replies come
 * in bursts, and HBase takes far less time over one call than over several. No read waits for
 * another that has not been asked for yet.
 */
final class FetchBatcher {
  /** Larger batches save little more, and leave the other cores idle while one works. */
  private static final int MAX_DOCUMENTS = 40;

  /** A batch has the latest deadline of its reads, so only those with close ones are joined. */
  private static final long DEADLINE_SLACK_NANOS = MILLISECONDS.toNanos(20);

  private record Read(
      Generation generation,
      List<Match> matches,
      Deadline deadline,
      CompletableFuture<List<byte[]>> documents) {
    boolean canJoin(Read other) {
      return generation.id().equals(other.generation.id())
          && Math.abs(deadline.nanoTime() - other.deadline.nanoTime()) < DEADLINE_SLACK_NANOS;
    }
  }

  private final DocumentStore store;
  private final Executor loop;
  private List<Read> waiting = new ArrayList<>();

  FetchBatcher(DocumentStore store, Executor loop) {
    this.store = store;
    this.loop = loop;
  }

  /** As {@link DocumentStore#fetch}. */
  CompletableFuture<List<byte[]>> fetch(
      Generation generation, List<Match> matches, Deadline deadline) {
    Read read = new Read(generation, matches, deadline, new CompletableFuture<>());
    synchronized (this) {
      if (waiting.isEmpty()) {
        loop.execute(this::sendWaiting);
      }
      waiting.add(read);
    }
    return read.documents();
  }

  private void sendWaiting() {
    List<Read> reads;
    synchronized (this) {
      reads = waiting;
      waiting = new ArrayList<>();
    }
    for (int from = 0, to = 0; to < reads.size(); from = to) {
      List<Match> matches = new ArrayList<>();
      do {
        matches.addAll(reads.get(to++).matches());
      } while (to < reads.size()
          && matches.size() + reads.get(to).matches().size() <= MAX_DOCUMENTS
          && reads.get(from).canJoin(reads.get(to)));
      send(reads.subList(from, to), matches);
    }
  }

  private void send(List<Read> batch, List<Match> matches) {
    Duration timeout = Collections.max(Lists.transform(batch, read -> read.deadline().remaining()));
    var unused =
        store
            .fetch(batch.get(0).generation(), matches, timeout)
            .whenComplete((documents, failure) -> {
              int from = 0;
              for (Read read : batch) {
                if (failure == null) {
                  read.documents().complete(documents.subList(from, from + read.matches().size()));
                } else {
                  read.documents().completeExceptionally(failure);
                }
                from += read.matches().size();
              }
            });
  }
}
