package io.nut.core.calls;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.stream.LongStream;

/** Makes the timers of every part, so that their histograms have the same bounds. */
public final class Latencies {
  private static final Duration[] BOUNDS =
      LongStream.of(
              500,
              1_000,
              2_500,
              5_000,
              10_000,
              25_000,
              50_000,
              100_000,
              250_000,
              500_000,
              1_000_000,
              2_500_000,
              10_000_000)
          .mapToObj(micros -> Duration.ofNanos(micros * 1000))
          .toArray(Duration[]::new);

  private Latencies() {}

  /** {@code labels} are names and values in turn. */
  public static Timer timer(MeterRegistry registry, String name, String... labels) {
    return Timer.builder(name).tags(labels).serviceLevelObjectives(BOUNDS).register(registry);
  }
}
