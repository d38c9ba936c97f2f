package io.nut.db;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Verify;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import com.google.common.primitives.Longs;
import io.nut.core.Futures;
import io.nut.core.log.Change;
import io.nut.core.log.LogEntry;
import io.nut.core.log.LogRow;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.CheckAndMutate;
import org.apache.hadoop.hbase.client.CheckAndMutateResult;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Row;
import org.apache.hadoop.hbase.client.Scan;
import org.jspecify.annotations.Nullable;

/**
 * One index's change log. Thread-safe. Methods that give no future block.
 *
 * <p>A row is written once, by whoever comes first, and only after the row before it. So the log is
 * gapless and ordered with no leader. Trimming keeps each row's entry: without it, a writer with a
 * stale head would take the position again, and be acknowledged but never read.
 */
public final class ChangeLog {
  private static final String READ = "read the change log from";
  private static final String WRITE = "write the change log to";
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final int BYTES_PER_READ = 2 << 20;
  private static final int ROWS_PER_CALL = 2000;
  private static final int CELL_OVERHEAD_BYTES = 512;

  private final HBaseLink hbase;
  private final TableName table;

  /** How many changes some rows hold. */
  public record Tally(long puts, long deletes) {

    public long changes() {
      return puts + deletes;
    }
  }

  /** The changes that a reader needs have been trimmed, so its generation is of no more use. */
  public static final class Trimmed extends RuntimeException {
    Trimmed(long position) {
      super("the change log has been trimmed at position " + position);
    }
  }

  public ChangeLog(HBaseLink hbase, UUID index) {
    this.hbase = hbase;
    this.table = LogTable.name(index);
  }

  /** The last row. Every write that was acknowledged before the call is at or before it. */
  public CompletableFuture<LogEntry> head(Duration timeout) {
    Scan last =
        new Scan().addColumn(LogTable.ENTRIES, LogTable.ENTRY).setReversed(true).setOneRowLimit();
    return hbase
        .firstRows(READ, table, timeout, last)
        .thenApply(rows -> rows.isEmpty() ? LogEntry.START : LogTable.entryOf(rows.get(0)));
  }

  public LogEntry head() {
    return Futures.await(head(PATIENCE));
  }

  /** The entry of a row that exists. */
  public CompletableFuture<LogEntry> entry(long position, Duration timeout) {
    Get get = new Get(LogTable.rowKey(position)).addColumn(LogTable.ENTRIES, LogTable.ENTRY);
    return position == 0
        ? completedFuture(LogEntry.START)
        : hbase.call(READ, table, timeout, log -> log.get(get)).thenApply(LogTable::entryOf);
  }

  public LogEntry entry(long position) {
    return Futures.await(entry(position, PATIENCE));
  }

  /**
   * Sends a row once. True means that it is synced to disk, and false that its position is taken.
   * After a failure it may have been written, or may still be.
   */
  public CompletableFuture<Boolean> append(
      long position, UUID token, List<Change> changes, Duration timeout) {
    long deletes = changes.stream().filter(Change::isDelete).count();
    LogEntry entry =
        new LogEntry(position, Instant.EPOCH, token, changes.size() - deletes, deletes);
    Put put = LogTable.put(new LogRow(entry, changes), HConstants.LATEST_TIMESTAMP);
    CheckAndMutate ifAbsent =
        CheckAndMutate.newBuilder(put.getRow())
            .ifNotExists(LogTable.ENTRIES, LogTable.ENTRY)
            .build(put);
    return hbase
        .callOnce(WRITE, table, timeout, log -> log.checkAndMutate(ifAbsent))
        .thenApply(CheckAndMutateResult::isSuccess);
  }

  /**
   * The next rows after a position, a few megabytes of them at most; none at the end of the log.
   *
   * @throws Trimmed rather than give a row without its changes
   */
  public List<LogRow> read(long after, long upTo, Duration timeout) {
    Scan scan =
        range(after, upTo)
            .setMaxResultSize(BYTES_PER_READ)
            .setCaching(ROWS_PER_CALL)
            .setReadType(Scan.ReadType.PREAD);
    List<LogRow> rows = new ArrayList<>();
    for (Result result : Futures.await(hbase.firstRows(READ, table, timeout, scan))) {
      LogRow row = new LogRow(LogTable.entryOf(result), LogTable.changesOf(result));
      long expected = after + rows.size() + 1;
      if (row.position() != expected || row.changes().size() != row.entry().changes()) {
        throw new Trimmed(expected);
      }
      rows.add(row);
    }
    return rows;
  }

  /**
   * Whether {@link #read} may have stopped at these rows for their size, and not at the log's end.
   */
  public static boolean mayBeCutShort(List<LogRow> rows) {
    long cells = rows.stream().mapToLong(row -> 1 + row.entry().changes()).sum();
    long bytes =
        rows.stream().flatMap(row -> row.changes().stream()).mapToLong(Change::bytes).sum();
    return bytes + cells * CELL_OVERHEAD_BYTES >= BYTES_PER_READ / 2;
  }

  /** Every row after one position and up to another, which must exist. */
  public Stream<LogRow> rows(long after, long upTo) {
    Iterator<List<LogRow>> chunks =
        new AbstractIterator<>() {
          private long position = after;

          @Override
          protected @Nullable List<LogRow> computeNext() {
            if (position >= upTo) {
              return endOfData();
            }
            List<LogRow> chunk = read(position, upTo, PATIENCE);
            Verify.verify(!chunk.isEmpty(), "the change log ends at %s, before %s", position, upTo);
            position += chunk.size();
            return chunk;
          }
        };
    return Streams.stream(chunks).flatMap(List::stream);
  }

  /** The entries after one position and up to another. The caller closes the stream. */
  public Stream<LogEntry> entries(long after, long upTo) {
    return after >= upTo
        ? Stream.empty()
        : hbase
            .scan(READ, table, range(after, upTo).addColumn(LogTable.ENTRIES, LogTable.ENTRY))
            .map(LogTable::entryOf);
  }

  /**
   * The last position from {@code low} to {@code high} that was written before a time; else {@code
   * low}.
   */
  public long lastBefore(Instant time, long low, long high) {
    long before = low;
    for (long after = high + 1; after - before > 1; ) {
      long middle = before + (after - before) / 2;
      if (entry(middle).time().isBefore(time)) {
        before = middle;
      } else {
        after = middle;
      }
    }
    return before;
  }

  public Tally tally(long after, long upTo) {
    try (Stream<LogEntry> entries = entries(after, upTo)) {
      return entries.collect(
          Collectors.teeing(
              Collectors.summingLong(LogEntry::puts),
              Collectors.summingLong(LogEntry::deletes),
              Tally::new));
    }
  }

  /** Removes the changes up to a position, going on from where the last trim ended. */
  public void trim(long upTo) {
    Get mark = new Get(LogTable.rowKey(0)).addColumn(LogTable.ENTRIES, LogTable.TRIMMED);
    Result found = Futures.await(hbase.call(READ, table, PATIENCE, log -> log.get(mark)));
    for (long done = found.isEmpty() ? 0 : Longs.fromByteArray(found.value());
        done < upTo;
        done += ROWS_PER_CALL) {
      long last = Math.min(upTo, done + ROWS_PER_CALL);
      List<Delete> deletes =
          LongStream.rangeClosed(done + 1, last)
              .mapToObj(
                  position -> new Delete(LogTable.rowKey(position)).addFamily(LogTable.CHANGES))
              .toList();
      write(deletes);
      write(List.of(trimmedMark(last)));
    }
  }

  /** Begins a log that no one writes to yet with a row whose changes are gone. */
  public void restoreTrimmed(LogEntry entry) {
    restore(List.of(new LogRow(entry, List.of())));
    write(List.of(trimmedMark(entry.position())));
  }

  /** Writes rows as they once were, times included, into a log that no one writes to yet. */
  public void restore(List<LogRow> rows) {
    write(rows.stream().map(row -> LogTable.put(row, row.entry().time().toEpochMilli())).toList());
  }

  private void write(List<? extends Row> mutations) {
    Futures.await(hbase.call(WRITE, table, PATIENCE, log -> log.batchAll(mutations)));
  }

  private static Put trimmedMark(long position) {
    return new Put(LogTable.rowKey(0))
        .addColumn(LogTable.ENTRIES, LogTable.TRIMMED, Longs.toByteArray(position));
  }

  private static Scan range(long after, long upTo) {
    return new Scan()
        .withStartRow(LogTable.rowKey(after + 1))
        .withStopRow(LogTable.rowKey(upTo), /* inclusive= */ true);
  }
}
