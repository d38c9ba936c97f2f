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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A client's meters. It is loaded only if there is a registry, so Micrometer stays optional. */
final class ClientMetrics implements AutoCloseable {
  /** Stands for every index that does not exist. */
  static final String UNKNOWN_INDEX = "_unknown";

  private record Series(String operation, String index, String outcome) {}

  private final MeterRegistry registry;
  private final String application;
  private final Predicate<String> isListed;
  private final Map<Series, Timer> timers = new ConcurrentHashMap<>();
  private final List<Meter> readings = new ArrayList<>();
  private final Counter pageHits;
  private final Counter pageMisses;

  ClientMetrics(
      MeterRegistry registry,
      String application,
      Predicate<String> isListed,
      Searches searches,
      CachedDocuments documents,
      @Nullable RequestLog log) {
    this.registry = registry;
    this.application = application;
    this.isListed = isListed;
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
    Series series = new Series(operation, index, outcome);
    Timer timer = timers.get(series);
    if (timer == null) {
      forgetDroppedIndexes();
      timer = timers.computeIfAbsent(series, this::timerOf);
    }
    timer.record(nanos, NANOSECONDS);
  }

  /** Or indexes that are named by the day would add series without end. */
  private void forgetDroppedIndexes() {
    timers.forEach((series, timer) -> {
      if (!series.index().equals(UNKNOWN_INDEX) && !isListed.test(series.index())) {
        timers.remove(series);
        registry.remove(timer);
      }
    });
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
