package io.nut.cli.drill;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;

/**
 * What a soak measured, and which promises that breaks.
 *
 * @param topRate searches a second, beside the writes
 * @param recoverySeconds from the overload's end until a whole second's searches were answered
 */
public record SoakReport(
    int topRate,
    Phase steady,
    Phase overload,
    Phase recovery,
    double recoverySeconds,
    long publishes,
    long publishesDue,
    DrillReport.Writes writes,
    List<Trend> trends) {

  /** The publishes run on the cores that the searches already fill to 80%. */
  private static final double MOST_SHED_WHEN_STEADY = 0.2;

  private static final double LEAST_OF_TOP_RATE = 0.5;
  private static final int SLOWEST_REFUSAL_MILLIS = 1000;
  private static final int SLOWEST_RECOVERY_SECONDS = 10;

  /** A time at one rate. {@code shed} counts the searches that were refused as overloaded. */
  public record Phase(
      String name,
      int rate,
      long answered,
      long shed,
      long failed,
      long wrong,
      double medianMillis,
      double p99Millis,
      double p99RefusalMillis) {

    private double answeredShare() {
      return (double) answered / Math.max(1, answered + shed + failed);
    }
  }

  public List<Phase> phases() {
    return List.of(steady, overload, recovery);
  }

  @JsonProperty
  public List<String> broken() {
    List<String> broken = new ArrayList<>();
    trends.stream()
        .filter(trend -> !trend.flat())
        .forEach(trend -> broken.add(trend.name() + " grows"));
    phases().stream()
        .filter(phase -> phase.failed() + phase.wrong() > 0)
        .forEach(phase -> broken.add(phase.name() + ": searches failed or were wrong"));
    if (writes.lost() > 0) {
      broken.add("writes were lost");
    }
    // The last one may still be under way.
    if (publishes < publishesDue - 1) {
      broken.add("only %d of %d publishes were made".formatted(publishes, publishesDue));
    }
    if (steady.answeredShare() < 1 - MOST_SHED_WHEN_STEADY) {
      broken.add("steady: only %.0f%% were answered".formatted(100 * steady.answeredShare()));
    }
    if (overload.shed() == 0) {
      broken.add("overload: nothing was shed");
    }
    if (overload.p99RefusalMillis() > SLOWEST_REFUSAL_MILLIS) {
      broken.add("overload: refusals took over " + SLOWEST_REFUSAL_MILLIS + " ms");
    }
    if (overload.answeredShare() * overload.rate() < LEAST_OF_TOP_RATE * topRate) {
      broken.add("overload: answers fell below half of the top rate");
    }
    if (recoverySeconds > SLOWEST_RECOVERY_SECONDS) {
      broken.add("recovery took over " + SLOWEST_RECOVERY_SECONDS + " s");
    }
    return broken;
  }

  @JsonProperty
  public boolean passed() {
    return broken().isEmpty();
  }
}
