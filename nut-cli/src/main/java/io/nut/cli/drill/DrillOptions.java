package io.nut.cli.drill;

import io.nut.core.NutException;
import java.time.Duration;

/**
 * How hard and how long to drill.
 *
 * @param rate searches a second
 * @param seed chooses the searches, and the faults of the random drill
 * @param brief cuts every pause short
 */
public record DrillOptions(int rate, long seed, boolean brief) {
  private static final int MAX_RATE = 100_000;
  private static final int BRIEF_DIVISOR = 6;

  public DrillOptions {
    if (rate < 1 || rate > MAX_RATE) {
      throw NutException.invalidRequest(
          "the rate must be from 1 to %,d, not %d".formatted(MAX_RATE, rate));
    }
  }

  Duration pause(int seconds) {
    return Duration.ofSeconds(seconds).dividedBy(brief ? BRIEF_DIVISOR : 1);
  }
}
