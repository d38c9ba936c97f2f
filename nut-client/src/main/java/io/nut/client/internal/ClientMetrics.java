package io.nut.client.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.nut.core.calls.Latencies;
import io.nut.core.calls.RequestLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A client's meters. It is loaded only if there is a registry, so Micrometer stays optional. */
final class ClientMetrics implements AutoCloseable {
  private record Series(String operation, String index, String outcome) {}

  private final MeterRegistry registry;
  private final String application;
  private final Map<Series, Timer> timers = new ConcurrentHashMap<>();
  private final List<Meter> readings = new ArrayList<>();
  private final Counter pageHits;
  private final Counter pageMisses;

  ClientMetrics(
      MeterRegistry registry,
      String application,
      Searches searches,
      CachedDocuments documents,
      @Nullable RequestLog log) {
    this.registry = registry;
    this.application = application;
    Tags own = Tags.of("application", application);
    this.pageHits = registry.counter("nut.client.page.cache", own.and("result", "hit"));
    this.pageMisses = registry.counter("nut.client.page.cache", own.and("result", "miss"));
    readings.add(
        Gauge.builder("nut.client.searches.in.flight", searches, Searches::inFlight)
            .tags(own)
            .register(registry));
    readings.add(
        FunctionCounter.builder("nut.client.document.cache", documents, CachedDocuments::hits)
            .tags(own.and("result", "hit"))
            .register(registry));
    readings.add(
        FunctionCounter.builder("nut.client.document.cache", documents, CachedDocuments::misses)
            .tags(own.and("result", "miss"))
            .register(registry));
    if (log != null) {
      readings.add(
          FunctionCounter.builder("nut.request.log.dropped", log, RequestLog::dropped)
              .tags(own)
              .register(registry));
    }
  }

  void addCall(String operation, String index, String outcome, long nanos) {
    timers
        .computeIfAbsent(new Series(operation, index, outcome), this::timerOf)
        .record(nanos, NANOSECONDS);
  }

  void addPage(boolean cached) {
    (cached ? pageHits : pageMisses).increment();
  }

  private Timer timerOf(Series series) {
    return Latencies.timer(
        registry,
        "nut.client.calls",
        "application",
        application,
        "operation",
        series.operation(),
        "index",
        series.index(),
        "outcome",
        series.outcome());
  }

  /** A later client could not register its readings while these held their names. */
  @Override
  public void close() {
    readings.forEach(registry::remove);
  }
}
