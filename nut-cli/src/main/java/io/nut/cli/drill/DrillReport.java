package io.nut.cli.drill;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happened in one drill.
 *
 * @param failed searches that failed and should not have
 * @param refused searches that failed with a clear error while the drill had made answers
 *     impossible
 * @param slowestMillis of the searches that were answered, from when each was due to be sent
 * @param slowestAtSeconds when in the timeline that answer came
 * @param takeoverSeconds the longest time from a fault until its slots were run, or searches
 *     worked, again
 * @param unfinished why the drill did not get to its end
 */
public record DrillReport(
    String scenario,
    long searches,
    long failed,
    long refused,
    long wrong,
    Writes writes,
    double medianMillis,
    double slowestMillis,
    double slowestAtSeconds,
    @Nullable Double takeoverSeconds,
    @Nullable String unfinished,
    List<Event> timeline) {

  /** {@code lost} counts the documents that are not as the acknowledged writes left them. */
  public record Writes(long acknowledged, long lost) {}

  /** Something that happened, in seconds since the drill began. */
  public record Event(double seconds, String what) {}

  @JsonProperty
  public boolean passed() {
    return failed == 0 && wrong == 0 && writes.lost() == 0 && unfinished == null && searches > 0;
  }
}
