package io.nut.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class AsOfTest {
  private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

  @Test
  void aTimeWithoutAnOffsetIsTakenOnlyWhereItHasOneReading() {
    AsOf noon = new AsOf.At(Instant.parse("2024-03-01T12:00:00Z"));
    assertThat(AsOf.parse("2024-03-01T13:00:00+01:00", PARIS)).isEqualTo(noon);
    assertThat(AsOf.parse("2024-03-01 12:00", ZoneOffset.UTC)).isEqualTo(noon);
    assertThat(AsOf.parse("Now", PARIS)).isEqualTo(new AsOf.Now());
    for (String unsure : List.of("2024-03-01 12:00", "2024-03-01")) {
      assertThatThrownBy(() -> AsOf.parse(unsure, PARIS))
          .hasMessageContaining("could be UTC or local time");
    }
  }
}
