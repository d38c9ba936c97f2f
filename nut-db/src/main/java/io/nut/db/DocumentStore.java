package io.nut.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.nut.core.ErrorCode;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.GenerationId;
import io.nut.core.log.Change;
import io.nut.core.search.Match;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;

/** Reads documents from HBase: from a generation's table, or from the log. Thread-safe. */
public final class DocumentStore {
  private static final String READ = "read documents from";
  private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(5);

  private final HBaseLink hbase;

  public DocumentStore(HBaseLink hbase) {
    this.hbase = hbase;
  }

  /**
   * Gets the JSON of each match, in order, in one batch for each table. The future fails if HBase
   * does, or if a document is not there.
   */
  public CompletableFuture<List<byte[]>> fetch(
      Generation generation, List<Match> matches, Duration allowed) {
    List<Get> built = new ArrayList<>(matches.size());
    List<Get> live = new ArrayList<>(0);
    for (Match match : matches) {
      byte[] id = match.id().getBytes(UTF_8);
      if (match.position() == 0) {
        built.add(
            new Get(
                DocumentTable.rowKey(Generation.bucketOf(match.id(), generation.buckets()), id)));
      } else {
        live.add(LogTable.getDocument(match.position(), id));
      }
    }
    CompletableFuture<List<Result>> fromLog =
        live.isEmpty()
            ? completedFuture(List.of())
            : getAll(LogTable.name(generation.id().index()), live, allowed);
    CompletableFuture<List<Result>> fromTable =
        built.isEmpty()
            ? completedFuture(List.of())
            : getAll(DocumentTable.name(generation.id()), built, allowed);
    return fromTable.thenCombine(
        fromLog, (table, log) -> inOrder(matches, table.iterator(), log.iterator()));
  }

  /** The documents that were built into one bucket, in id order. The caller closes the stream. */
  public Stream<Change> scan(GenerationId generation, int bucket) {
    Scan scan =
        new Scan()
            .withStartRow(DocumentTable.firstRow(bucket))
            .withStopRow(DocumentTable.firstRow(bucket + 1))
            .setCacheBlocks(false);
    return hbase
        .scan(READ, DocumentTable.name(generation), scan)
        .map(row -> new Change(DocumentTable.idOf(row.getRow()), row.value()));
  }

  /**
   * Blocks for a few seconds at most, and says why if some region of these tables does not answer.
   */
  public Optional<String> check(List<Generation> generations) {
    List<CompletableFuture<?>> probes = new ArrayList<>();
    probes.add(probe(TableName.META_TABLE_NAME, 1));
    generations.forEach(
        generation -> probes.add(probe(DocumentTable.name(generation.id()), generation.buckets())));
    return CompletableFuture.allOf(probes.toArray(CompletableFuture<?>[]::new))
        .handle((done, failure) ->
            Optional.ofNullable(failure).map(why -> NutException.from(why).getMessage()))
        .join();
  }

  private CompletableFuture<?> probe(TableName name, int buckets) {
    return getAll(
        name,
        IntStream.range(0, buckets)
            .mapToObj(bucket -> new Get(DocumentTable.firstRow(bucket)))
            .toList(),
        CHECK_TIMEOUT);
  }

  private CompletableFuture<List<Result>> getAll(TableName name, List<Get> gets, Duration allowed) {
    return hbase.call(READ, name, allowed, table -> table.getAll(gets));
  }

  private static List<byte[]> inOrder(
      List<Match> matches, Iterator<Result> table, Iterator<Result> log) {
    List<byte[]> documents = new ArrayList<>(matches.size());
    for (Match match : matches) {
      Result row = (match.position() == 0 ? table : log).next();
      if (row.isEmpty()) {
        throw new NutException(
            ErrorCode.UNAVAILABLE,
            "HBase lacks the document %s; rebuild or restore the index"
                .formatted(Messages.quote(match.id())));
      }
      documents.add(row.value());
    }
    return documents;
  }
}
