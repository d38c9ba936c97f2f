package io.nut.client.internal;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import io.nut.client.Hit;
import io.nut.client.Results;
import io.nut.core.Futures;
import io.nut.core.NutException;
import io.nut.core.calls.CallRecord;
import io.nut.core.calls.RequestLog;
import io.nut.core.cluster.ClusterState;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times a client's calls for its metrics and its request log. With neither it does nothing. */
public final class Calls {
  private final String application;
  private final Supplier<ClusterState> cluster;
  private final @Nullable ClientMetrics metrics;
  private final @Nullable RequestLog log;

  Calls(
      String application,
      Supplier<ClusterState> cluster,
      @Nullable ClientMetrics metrics,
      @Nullable RequestLog log) {
    this.application = application;
    this.cluster = cluster;
    this.metrics = metrics;
    this.log = log;
  }

  public Timed begin(String operation, String index) {
    return new Timed(operation, index, null);
  }

  public Timed begin(String operation, String index, SearchSpec search) {
    return new Timed(operation, index, search);
  }

  /** One call under way. One thread uses it at a time. */
  public final class Timed {
    private final String operation;
    private final String index;
    private final @Nullable SearchSpec search;
    private final long start = System.nanoTime();
    private long bytes;
    private @Nullable Long hits;

    private Timed(String operation, String index, @Nullable SearchSpec search) {
      this.operation = operation;
      this.index = index;
      this.search = search;
    }

    public void addBytes(long more) {
      bytes += more;
    }

    public void found(List<Hit<byte[]>> documents) {
      documents.forEach(hit -> bytes += hit.doc().length);
    }

    public void answered(Results<byte[]> results) {
      found(results.hits());
      hits = results.total().value();
      if (metrics != null && search != null && search.cached) {
        metrics.addPage(results.cached());
      }
    }

    public <T> CompletableFuture<T> until(Supplier<CompletableFuture<T>> call) {
      return until(call, (timed, result) -> {});
    }

    /** Ends when the call's future does, and lets {@code measure} look at its result. */
    public <T> CompletableFuture<T> until(
        Supplier<CompletableFuture<T>> call, BiConsumer<Timed, T> measure) {
      CompletableFuture<T> running = Futures.attempt(call);
      return metrics == null && log == null
          ? running
          : running.whenComplete((result, failure) -> {
            if (failure == null) {
              measure.accept(this, result);
            }
            end(failure);
          });
    }

    public <T> T during(Supplier<T> blocking) {
      T result = endIfFailing(blocking);
      end(null);
      return result;
    }

    /**
     * Ends with the stream's last document, or its failure. One that is given up is not recorded.
     */
    public Stream<Hit<byte[]>> along(Supplier<Stream<Hit<byte[]>>> open) {
      Iterator<Hit<byte[]>> documents = endIfFailing(open).iterator();
      return Streams.stream(
          new AbstractIterator<Hit<byte[]>>() {
            @Override
            protected @Nullable Hit<byte[]> computeNext() {
              if (!endIfFailing(documents::hasNext)) {
                end(null);
                return endOfData();
              }
              Hit<byte[]> next = documents.next();
              bytes += next.doc().length;
              return next;
            }
          });
    }

    private <T> T endIfFailing(Supplier<T> step) {
      try {
        return step.get();
      } catch (RuntimeException e) {
        end(e);
        throw e;
      }
    }

    private void end(@Nullable Throwable failure) {
      long nanos = System.nanoTime() - start;
      String outcome = failure == null ? CallRecord.OK : NutException.from(failure).code().label();
      if (metrics != null) {
        // Callers choose the name, and each one that they made up would be a series for ever.
        boolean exists = failure == null || cluster.get().indexes().containsKey(index);
        metrics.addCall(operation, exists ? index : ClientMetrics.UNKNOWN_INDEX, outcome, nanos);
      }
      if (log != null) {
        SearchSpec asked = search;
        log.add(
            new CallRecord(
                application,
                operation,
                index,
                outcome,
                bytes,
                nanos,
                hits,
                asked == null ? null : asked.text,
                asked == null ? null : () -> "Search" + asked.toMap()));
      }
    }
  }
}
