package io.nut.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.nut.cli.drill.SoakReport.Phase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The soak is too long to run here, so this holds its verdict to made-up measurements. */
class SoakReportTest {
  private static final Phase STEADY = new Phase("steady", 800, 9900, 100, 0, 0, 1, 9, 1);
  private static final Phase OVERLOAD = new Phase("overload", 3000, 3000, 7000, 0, 0, 900, 999, 5);

  @ParameterizedTest
  @CsvSource({
    "TABLES, 1 2 3 3 3 3 3 3 3, true",
    "TABLES, 2 2 2 2 3 2 2 4 2, true",
    "TABLES, 2 3 4 5 6 7 8 9 10, false",
    "FILES, 200 202 204 206 208 210 212 214 216, false",
    "HEAP, 10 40 60 61 70 60 72 62 64, true",
    "HEAP, 60 65 70 75 80 85 90 95 100, false"
  })
  void aLeakIsNotFlatButWarmingUpAndSpikesAre(
      Trend.Resource resource, String samples, boolean flat) {
    assertThat(trend(resource, samples).flat()).isEqualTo(flat);
  }

  @Test
  void aSoakThatKeepsItsPromisesPasses() {
    assertThat(
            new SoakReport(
                    1000,
                    STEADY,
                    OVERLOAD,
                    STEADY,
                    2,
                    15,
                    15,
                    new DrillReport.Writes(9, 0),
                    List.of())
                .broken())
        .isEmpty();
  }

  @Test
  void everyBrokenPromiseIsNamed() {
    SoakReport report =
        new SoakReport(
            1000,
            new Phase("steady", 800, 5000, 5000, 0, 1, 1, 9, 1),
            new Phase("overload", 3000, 100, 9900, 1, 0, 900, 999, 5000),
            STEADY,
            11,
            3,
            15,
            new DrillReport.Writes(9, 1),
            List.of(trend(Trend.Resource.TABLES, "1 2 3 4 5 6")));
    assertThat(report.passed()).isFalse();
    assertThat(report.broken())
        .containsExactly(
            "hbase tables grows",
            "steady: searches failed or were wrong",
            "overload: searches failed or were wrong",
            "writes were lost",
            "only 3 of 15 publishes were made",
            "steady: only 50% were answered",
            "overload: refusals took over 1000 ms",
            "overload: answers fell below half of the top rate",
            "recovery took over 10 s");
  }

  private static Trend trend(Trend.Resource resource, String samples) {
    return Trend.of(
        "hbase", resource, Splitter.on(' ').splitToStream(samples).map(Double::valueOf).toList());
  }
}
