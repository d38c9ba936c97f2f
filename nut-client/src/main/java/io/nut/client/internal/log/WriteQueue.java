package io.nut.client.internal.log;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import io.nut.client.internal.routing.Deadline;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.log.Change;
import io.nut.db.ChangeLog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;

/**
 * One index's writes, in the order they came. Those that come while a row is being synced go into
 * the next row together. Thread-safe; a thread works on it only while it is not empty.
 */
public final class WriteQueue {
  /** What a row is filled to, and so what a bulk write should hand over at a time. */
  public static final int ROW_CHANGES = 2000;

  public static final int ROW_BYTES = 1 << 20;

  private static final int MAX_QUEUED_BYTES = 64 << 20;
  private static final int WRITE_OVERHEAD_BYTES = 300;
  private static final long LINGER_NANOS = MILLISECONDS.toNanos(10);

  /** Where some changes went, and how many of them. */
  public record Appended(long position, int changes) {}

  private final class Write {
    final CompletableFuture<Appended> done = new CompletableFuture<>();
    final List<Change> changes;
    final Deadline deadline;
    final long bytes;

    /** If present, a change is dropped if its id has been written after this position. */
    OptionalLong unchangedSince;

    Write(List<Change> changes, OptionalLong unchangedSince, Deadline deadline) {
      this.changes = unchangedSince.isPresent() ? new ArrayList<>(changes) : changes;
      this.unchangedSince = unchangedSince;
      this.deadline = deadline;
      this.bytes = WRITE_OVERHEAD_BYTES + changes.stream().mapToLong(Change::bytes).sum();
    }

    List<Change> changesAt(long position) {
      if (unchangedSince.isPresent()) {
        Set<String> written =
            log.rows(unchangedSince.getAsLong(), position - 1)
                .flatMap(row -> row.changes().stream())
                .map(Change::id)
                .collect(toSet());
        changes.removeIf(change -> written.contains(change.id()));
        unchangedSince = OptionalLong.of(Math.max(unchangedSince.getAsLong(), position - 1));
      }
      return changes;
    }
  }

  private final ChangeLog log;
  private final Appender appender;
  private final LogHead head;
  private final Pace pace;
  private final UnaryOperator<NutException> explain;
  private final Executor threads;
  private final Deque<Write> waiting = new ArrayDeque<>();
  private long queuedBytes;
  private boolean running;

  /**
   * How many writers were about when the last row ended, and until when the next waits for as many.
   */
  private int company;

  private long lingerUntil = System.nanoTime();

  WriteQueue(
      ChangeLog log,
      LogHead head,
      Pace pace,
      UnaryOperator<NutException> explain,
      Executor threads) {
    this.log = log;
    this.appender = new Appender(log);
    this.head = head;
    this.pace = pace;
    this.explain = explain;
    this.threads = threads;
  }

  /** The changes go into one row. Of those with one id, the last counts. */
  public CompletableFuture<Appended> add(List<Change> changes, Deadline deadline) {
    return add(new Write(changes, OptionalLong.empty(), deadline));
  }

  /** As {@link #add}, leaving out each change whose id anyone has written after a position. */
  public CompletableFuture<Appended> addUnlessChanged(
      List<Change> changes, long since, Deadline deadline) {
    return add(new Write(changes, OptionalLong.of(since), deadline));
  }

  private synchronized CompletableFuture<Appended> add(Write write) {
    if (queuedBytes > MAX_QUEUED_BYTES) {
      throw new NutException(
          ErrorCode.OVERLOADED, "this client has 64 MB of writes waiting already");
    }
    if (!running) {
      threads.execute(this::drain);
      running = true;
    }
    waiting.add(write);
    queuedBytes += write.bytes;
    if (!shouldLinger()) {
      notifyAll();
    }
    return write.done;
  }

  private void drain() {
    for (List<Write> batch = take(); !batch.isEmpty(); batch = take()) {
      List<Write> due = new ArrayList<>();
      for (Write write : batch) {
        if (write.deadline.hasPassed()) {
          write.done.completeExceptionally(
              new NutException(
                  ErrorCode.TIMEOUT,
                  "the write waited too long for those before it, and was not made"));
        } else {
          due.add(write);
        }
      }
      if (!due.isEmpty()) {
        commit(due);
      }
    }
  }

  private void commit(List<Write> batch) {
    try {
      long began = System.nanoTime();
      long position = appender.append(at -> merge(batch, at), Iterables.getLast(batch).deadline);
      head.wrote(position);
      noteCompany(batch.size(), began);
      batch.forEach(write -> write.done.complete(new Appended(position, write.changes.size())));
      pace.keep(
          position,
          batch.stream().mapToInt(write -> write.changes.size()).sum(),
          batch.stream().mapToLong(write -> write.bytes).sum());
    } catch (RuntimeException e) {
      NutException failure = explain.apply(NutException.from(e));
      batch.forEach(write -> write.done.completeExceptionally(failure));
    } catch (Error e) {
      // The application may live through running out of memory, and its later writes must not hang.
      batch.forEach(write ->
          write.done.completeExceptionally(
              new NutException(
                  ErrorCode.OUTCOME_UNKNOWN, "the write may or may not be stored: " + e, e)));
    }
  }

  private synchronized void noteCompany(int written, long began) {
    company = written + waiting.size();
    lingerUntil = began + LINGER_NANOS;
  }

  /**
   * A row costs HBase far more than a write in it. So where writes overlap, the next row waits a
   * moment for as many as there just were. A writer that is alone never waits.
   */
  private boolean shouldLinger() {
    return !waiting.isEmpty()
        && waiting.size() < company
        && queuedBytes < ROW_BYTES
        && lingerUntil - System.nanoTime() > 0;
  }

  private static List<Change> merge(List<Write> batch, long position) {
    Map<String, Change> lastById = new HashMap<>();
    batch.forEach(
        write -> write.changesAt(position).forEach(change -> lastById.put(change.id(), change)));
    return List.copyOf(lastById.values());
  }

  /** A conditional write is judged against earlier rows only, so nothing precedes it in its own. */
  private synchronized List<Write> take() {
    try {
      while (shouldLinger()) {
        NANOSECONDS.timedWait(this, lingerUntil - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    List<Write> batch = new ArrayList<>();
    long bytes = 0;
    int changes = 0;
    for (Write next = waiting.peek(); next != null; next = waiting.peek()) {
      bytes += next.bytes;
      changes += next.changes.size();
      if (!batch.isEmpty()
          && (bytes > ROW_BYTES || changes > ROW_CHANGES || next.unchangedSince.isPresent())) {
        break;
      }
      batch.add(waiting.remove());
      queuedBytes -= next.bytes;
    }
    running = !batch.isEmpty();
    return batch;
  }
}
