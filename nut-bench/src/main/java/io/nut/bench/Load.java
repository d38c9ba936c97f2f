package io.nut.bench;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import io.nut.cli.Terminal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** Keeps a fixed number of searches in flight for a while. Any failure ends the benchmark. */
final class Load {
  static final int IN_FLIGHT = 16;

  private static final int ROUNDS = 3;
  private static final int WARM_WINDOWS = 4;
  private static final int MAX_WARM_WINDOWS = 14;
  private static final double STILL_RISING = 1.03;

  record Measured(double perSecond, double medianMillis) {}

  private final Engine engine;
  private final List<BenchQuery> queries;
  private final long end;
  private final AtomicInteger next = new AtomicInteger();
  private final Histogram nanos = new ConcurrentHistogram(3);

  private Load(Engine engine, List<BenchQuery> queries, Duration length) {
    this.engine = engine;
    this.queries = queries;
    this.end = System.nanoTime() + length.toNanos();
  }

  static Measured run(Engine engine, List<BenchQuery> queries, int inFlight, Duration length) {
    Stopwatch elapsed = Stopwatch.createStarted();
    Load load = new Load(engine, queries, length);
    List<CompletableFuture<Boolean>> lanes =
        Stream.generate(CompletableFuture<Boolean>::new).limit(inFlight).toList();
    lanes.forEach(load::searchNext);
    try {
      for (CompletableFuture<Boolean> lane : lanes) {
        lane.get();
      }
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException("the load on " + engine.name() + " ended early", e);
    }
    return new Measured(
        load.nanos.getTotalCount() * 1e9 / elapsed.elapsed().toNanos(),
        load.nanos.getValueAtPercentile(50) / 1e6);
  }

  /** Runs for at least {@code shortest}, and then until the rate stops rising. */
  static void warm(Engine engine, List<BenchQuery> queries, Duration shortest, Terminal terminal) {
    double best = 0;
    for (int window = 1; window <= MAX_WARM_WINDOWS; window++) {
      double rate = run(engine, queries, IN_FLIGHT, shortest.dividedBy(WARM_WINDOWS)).perSecond();
      terminal.say("Warming %s: %,.0f a second".formatted(engine.name(), rate));
      if (window >= WARM_WINDOWS && rate < best * STILL_RISING) {
        return;
      }
      best = Math.max(best, rate);
    }
  }

  /** Each engine's median of three rounds. They take turns, so that drift hits all alike. */
  static List<Double> inTurns(List<Engine> engines, ToDoubleFunction<Engine> round) {
    ListMultimap<Engine, Double> results = ArrayListMultimap.create();
    for (int i = 0; i < ROUNDS; i++) {
      engines.forEach(engine -> results.put(engine, round.applyAsDouble(engine)));
    }
    return engines.stream().map(engine -> Quantiles.median().compute(results.get(engine))).toList();
  }

  private void searchNext(CompletableFuture<Boolean> lane) {
    long start = System.nanoTime();
    if (start - end >= 0) {
      lane.complete(true);
      return;
    }
    var unused =
        engine
            .search(queries.get(next.getAndIncrement() % queries.size()), false)
            .whenComplete((answer, failure) -> {
              if (failure != null) {
                lane.completeExceptionally(failure);
              } else {
                nanos.recordValue(System.nanoTime() - start);
                searchNext(lane);
              }
            });
  }
}
