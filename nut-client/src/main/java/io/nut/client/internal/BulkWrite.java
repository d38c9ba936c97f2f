package io.nut.client.internal;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.nut.client.BulkResult;
import io.nut.client.internal.log.WriteQueue;
import io.nut.client.internal.routing.Deadline;
import io.nut.core.Futures;
import io.nut.core.NutException;
import io.nut.core.log.Change;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** One bulk call. It fills the next row while the last is being written, and holds no more. */
final class BulkWrite {
  private final WriteQueue queue;
  private final Duration timeout;
  private final List<BulkResult.Refusal> refused = new ArrayList<>();
  private List<Change> filling = new ArrayList<>();
  private long fillingBytes;
  private CompletableFuture<WriteQueue.Appended> sent =
      completedFuture(new WriteQueue.Appended(0, 0));
  private long written;
  private long position;

  BulkWrite(WriteQueue queue, Duration timeout) {
    this.queue = queue;
    this.timeout = timeout;
  }

  <T> BulkResult run(Iterable<? extends T> items, Function<T, Change> toChange) {
    long index = 0;
    for (T item : items) {
      Change change = null;
      try {
        change = toChange.apply(item);
      } catch (NutException e) {
        refused.add(new BulkResult.Refusal(index, e.getMessage()));
      }
      if (change != null) {
        add(change);
      }
      index++;
    }
    send();
    settle();
    return new BulkResult(written, List.copyOf(refused), position);
  }

  private void add(Change change) {
    if (filling.size() == WriteQueue.ROW_CHANGES
        || fillingBytes + change.bytes() > WriteQueue.ROW_BYTES) {
      send();
    }
    filling.add(change);
    fillingBytes += change.bytes();
  }

  /** A row goes only once the one before it is stored, so that a failure leaves no gap. */
  private void send() {
    if (!filling.isEmpty()) {
      settle();
      List<Change> row = filling;
      sent = Futures.attempt(() -> queue.add(row, Deadline.after(timeout)));
      filling = new ArrayList<>();
      fillingBytes = 0;
    }
  }

  private void settle() {
    try {
      WriteQueue.Appended appended = Futures.await(sent);
      written += appended.changes();
      position = appended.position();
      sent = completedFuture(new WriteQueue.Appended(position, 0));
    } catch (NutException e) {
      throw written == 0 ? e : e.at("stopped after writing the first %,d".formatted(written));
    }
  }
}
