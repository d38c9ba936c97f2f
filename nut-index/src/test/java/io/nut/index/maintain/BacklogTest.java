package io.nut.index.maintain;

import static org.assertj.core.api.Assertions.assertThat;

import io.nut.core.cluster.GenerationId;
import io.nut.core.config.MaintainConfig;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BacklogTest {
  private static final Instant NOW = Instant.parse("2024-01-01T00:00:00Z");

  @ParameterizedTest
  @CsvSource({
    "1000000,199999,99,false",
    "1000000,200000,0,true",
    "100,9999,9,false",
    "100,20,10,true",
    "0,0,99,false"
  })
  void aBacklogIsLargeByItsShareAndThenItsSizeOrAge(
      long documents, long changes, int minutes, boolean large) {
    assertThat(backlog(changes, 0, minutes).isLarge(documents, NOW, MaintainConfig.DEFAULT))
        .isEqualTo(large);
  }

  @ParameterizedTest
  @CsvSource({"500000,100000,true", "6000000,100000,false", "20000,2500,false"})
  void aBulkLoadIsWaitedForButNotForEver(long changes, long recent, boolean loading) {
    assertThat(backlog(changes, recent, 0).isStillLoading()).isEqualTo(loading);
  }

  private static Backlog backlog(long changes, long recent, int minutes) {
    return new Backlog(
        new GenerationId(new UUID(0, 0), 1),
        0,
        changes,
        recent,
        NOW.minus(Duration.ofMinutes(minutes)));
  }
}
