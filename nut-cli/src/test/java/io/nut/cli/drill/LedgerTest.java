package io.nut.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LedgerTest {
  @Test
  void onlyAWriteWithNoKnownOutcomeMayBeEitherWay() {
    Ledger ledger = new Ledger();
    Stream.of(
            "sent a 1",
            "acknowledged a 1",
            "sent a 2",
            "sent b 3",
            "refused b 3",
            "sent c 4",
            "acknowledged c 4",
            "sent c 0",
            "acknowledged c 0")
        .forEach(ledger::record);
    assertThat(ledger.audit(Map.of("a", 1L))).isEmpty();
    assertThat(ledger.audit(Map.of("a", 2L))).isEmpty();
    assertThat(ledger.audit(Map.of("b", 3L, "c", 4L, "d", 5L))).hasSize(4);
  }
}
