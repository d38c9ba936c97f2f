package io.nut.cli.drill;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Collections;
import java.util.List;

/**
 * Whether one resource stayed flat. The first third of the samples is warm-up, and the last third
 * is held to the middle one.
 */
public record Trend(String name, Range before, Range after, double allowed, List<Double> samples) {
  /** What is sampled, with how much it may grow: a share of its size, and an amount. */
  enum Resource {
    HEAP("heap, MB", 0.1, 4),
    THREADS("threads", 0, 4),
    FILES("open files", 0, 4),
    MAPPED("mapped files, MB", 0.1, 1),
    DISK("disk, MB", 0.1, 8),
    TABLES("tables", 0, 0);

    private final String label;
    private final double share;
    private final double amount;

    Resource(String label, double share, double amount) {
      this.label = label;
      this.share = share;
      this.amount = amount;
    }
  }

  public record Range(double min, double max) {
    private static Range of(List<Double> samples) {
      return new Range(Collections.min(samples), Collections.max(samples));
    }
  }

  static Trend of(String owner, Resource resource, List<Double> samples) {
    int third = samples.size() / 3;
    List<Double> judged = samples.subList(samples.size() - 2 * third, samples.size());
    Range before = Range.of(judged.subList(0, third));
    return new Trend(
        owner + " " + resource.label,
        before,
        Range.of(judged.subList(third, 2 * third)),
        resource.share * before.min() + resource.amount,
        List.copyOf(samples));
  }

  /** A leak lifts both the floor and the ceiling; a publish that is under way lifts only one. */
  @JsonProperty
  public double growth() {
    return Math.min(after.min() - before.min(), after.max() - before.max());
  }

  @JsonProperty
  public boolean flat() {
    return growth() <= allowed;
  }
}
