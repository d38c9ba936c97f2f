package io.nut.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import io.nut.core.ErrorCode;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.cluster.Generation;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.AsyncConnection;
import org.apache.hadoop.hbase.client.AsyncTable;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.exceptions.TimeoutIOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads documents from HBase without blocking. Thread-safe. */
public final class DocumentStore implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DocumentStore.class);

  private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(5);

  /**
   * HBase looks for a dead region until the deadline; once that is known, searches need not all
   * wait.
   */
  private static final Duration TIMEOUT_WHILE_FAILING = Duration.ofSeconds(1);

  private final Configuration conf;
  private CompletableFuture<AsyncConnection> connection;
  private volatile boolean failing;

  /** Starts to connect, and does not wait. */
  public DocumentStore(Map<String, String> hbaseProperties) {
    this.conf = HadoopSettings.create(hbaseProperties);
    this.connection = ConnectionFactory.createAsyncConnection(conf);
  }

  /**
   * Gets the JSON of each id, in order, in one batch. The future fails if HBase does, or if a
   * document is not there.
   */
  public CompletableFuture<List<byte[]>> fetch(
      Generation generation, List<String> ids, Duration allowed) {
    Duration timeout = failing ? Comparators.min(allowed, TIMEOUT_WHILE_FAILING) : allowed;
    List<Get> gets = new ArrayList<>(ids.size());
    for (String id : ids) {
      int bucket = Generation.bucketOf(id, generation.buckets());
      gets.add(new Get(DocumentTable.rowKey(bucket, id.getBytes(UTF_8))));
    }
    TableName name = DocumentTable.name(generation.id());
    CompletableFuture<AsyncConnection> connected = connection();
    // HBase times its own calls, but not the making of its connection.
    return (connected.isDone()
            ? connected
            : connected.copy().orTimeout(timeout.toNanos(), NANOSECONDS))
        .thenCompose(hbase -> table(hbase, name, timeout).getAll(gets))
        .handle((rows, failure) -> {
          failing = failure != null && (failing || allowed.compareTo(TIMEOUT_WHILE_FAILING) > 0);
          if (failure != null) {
            throw explain(failure, timeout);
          }
          return documents(rows, ids, name);
        });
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
        .orTimeout(CHECK_TIMEOUT.toNanos(), NANOSECONDS)
        .handle((done, failure) ->
            Optional.ofNullable(failure).map(why -> explain(why, CHECK_TIMEOUT).getMessage()))
        .join();
  }

  private CompletableFuture<?> probe(TableName name, int buckets) {
    List<Get> gets =
        IntStream.range(0, buckets)
            .mapToObj(bucket -> new Get(DocumentTable.rowKey(bucket, HConstants.EMPTY_BYTE_ARRAY)))
            .toList();
    return connection().thenCompose(hbase -> table(hbase, name, CHECK_TIMEOUT).getAll(gets));
  }

  private static AsyncTable<?> table(AsyncConnection hbase, TableName name, Duration timeout) {
    return hbase
        .getTableBuilder(name)
        .setOperationTimeout(timeout.toNanos(), NANOSECONDS)
        .setRpcTimeout(timeout.toNanos(), NANOSECONDS)
        .setRetryPause(25, MILLISECONDS)
        .setMaxAttempts(7)
        .build();
  }

  private static List<byte[]> documents(List<Result> rows, List<String> ids, TableName table) {
    List<byte[]> documents = new ArrayList<>(rows.size());
    for (Result row : rows) {
      if (row.isEmpty()) {
        throw new NutException(
            ErrorCode.UNAVAILABLE,
            "the HBase table %s lacks the document %s; rebuild the index"
                .formatted(table, Messages.quote(ids.get(documents.size()))));
      }
      documents.add(row.value());
    }
    return documents;
  }

  private static NutException explain(Throwable failure, Duration timeout) {
    return Throwables.getCausalChain(failure).stream()
            .anyMatch(
                cause -> cause instanceof TimeoutException || cause instanceof TimeoutIOException)
        ? new NutException(
            ErrorCode.UNAVAILABLE, "HBase did not answer in " + timeout.toMillis() + " ms", failure)
        : NutException.unavailable("cannot read documents from HBase", failure);
  }

  private synchronized CompletableFuture<AsyncConnection> connection() {
    if (connection.isCompletedExceptionally()) {
      connection = ConnectionFactory.createAsyncConnection(conf);
    }
    return connection;
  }

  @Override
  public synchronized void close() {
    var unused = connection.thenAccept(DocumentStore::closeQuietly);
  }

  private static void closeQuietly(AsyncConnection hbase) {
    try {
      hbase.close();
    } catch (IOException e) {
      LOG.debug("Closing the HBase connection failed", e);
    }
  }
}
