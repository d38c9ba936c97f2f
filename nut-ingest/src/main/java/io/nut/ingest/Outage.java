package io.nut.ingest;

import com.google.common.collect.Comparators;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Spaces out the tries while Nut or Kafka fails, and logs the start and the end of that. */
final class Outage {
  private static final Logger LOG = LoggerFactory.getLogger(Ingest.class);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

  private Duration pause = Duration.ZERO;
  private long nextTry = System.nanoTime();

  void note(RuntimeException failure) {
    pause = pause.isZero() ? FIRST_PAUSE : Comparators.min(pause.multipliedBy(2), LONGEST_PAUSE);
    nextTry = System.nanoTime() + pause.toNanos();
    LOG.warn("Trying again in {} ms: {}", pause.toMillis(), failure.getMessage());
  }

  boolean isPausing() {
    return nextTry - System.nanoTime() > 0;
  }

  void end() {
    if (!pause.isZero()) {
      pause = Duration.ZERO;
      LOG.info("Records are being written again.");
    }
  }
}
