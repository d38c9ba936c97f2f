package io.nut.gateway;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.nut.core.NutException;
import io.nut.core.calls.CallRecord;
import io.nut.core.calls.Latencies;
import io.nut.core.calls.RequestLog;
import io.nut.core.config.LogsConfig;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A gateway's record of its requests, in metrics and in the request log. Thread-safe. */
final class Traffic implements AutoCloseable {
  private final MeterRegistry registry;
  private final Map<Integer, Timer> byStatus = new ConcurrentHashMap<>();
  private final @Nullable RequestLog log;
  private final boolean queryText;

  Traffic(MeterRegistry registry, LogsConfig logs) {
    this.registry = registry;
    this.log = RequestLog.open(logs);
    this.queryText = logs.queryText();
    if (log != null) {
      FunctionCounter.builder("nut.request.log.dropped", log, RequestLog::dropped)
          .tag("application", Gateway.APPLICATION)
          .register(registry);
    }
  }

  /** The parameters that the log may show of a search. It must be asked while the body is kept. */
  Map<String, List<String>> shownOf(Request request, String path) {
    try {
      return log != null && queryText && isSearch(Endpoints.operationOf(request.method(), path))
          ? request.parameters()
          : Map.of();
    } catch (NutException malformed) {
      return Map.of();
    }
  }

  void add(
      Supplier<String> application,
      String method,
      String path,
      Map<String, List<String>> shown,
      Reply reply,
      long bytesReceived,
      long nanos) {
    byStatus
        .computeIfAbsent(
            reply.status(),
            status ->
                Latencies.timer(registry, "nut.gateway.requests", "status", status.toString()))
        .record(nanos, NANOSECONDS);
    if (log != null) {
      String operation = Endpoints.operationOf(method, path);
      boolean isSearch = isSearch(operation);
      log.add(
          new CallRecord(
              application.get(),
              operation,
              Endpoints.indexOf(path),
              reply.outcome(),
              bytesReceived + reply.json().length,
              nanos,
              reply.hits(),
              isSearch && (reply.hits() != null || shown.containsKey("q"))
                  ? String.join(" ", shown.getOrDefault("q", List.of()))
                  : null,
              isSearch ? shown::toString : null));
    }
  }

  private static boolean isSearch(String operation) {
    return operation.equals("search") || operation.equals("suggest");
  }

  @Override
  public void close() {
    if (log != null) {
      log.close();
    }
  }
}
