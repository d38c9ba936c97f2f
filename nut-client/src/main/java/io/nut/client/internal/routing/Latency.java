package io.nut.client.internal.routing;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

/** A moving average of a server's reply times, in nanoseconds. One thread adds, and any reads. */
final class Latency {
  private static final double WEIGHT_OF_NEWEST = 0.1;
  private static final double FLOOR = MILLISECONDS.toNanos(1) / 10.0;

  private volatile double average = MILLISECONDS.toNanos(1);
  private volatile long updated = System.nanoTime();

  void add(long nanos, long now) {
    double before = usual(now);
    average = before + WEIGHT_OF_NEWEST * (nanos - before);
    updated = now;
  }

  /** It halves for each second with no reply, so that a server once slow is tried again. */
  double usual(long now) {
    return Math.max(
        FLOOR, Math.scalb(average, (int) -NANOSECONDS.toSeconds(Math.max(0, now - updated))));
  }
}
