package io.nut.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class JacksonMapperTest {
  record Film(String id, int releaseYear, String leadActor, List<String> genres, Instant added) {}

  @Test
  void aRecordTakesEitherSpellingOfANameAndTheHitsId() throws IOException {
    byte[] json =
        "{\"release_year\":1999,\"leadActor\":\"A\",\"genres\":\"War\",\"added\":\"1970-01-02\",\"other\":1}"
            .getBytes(UTF_8);
    assertThat(new JacksonMapper<>(Film.class).map("f7", json))
        .isEqualTo(new Film("f7", 1999, "A", List.of("War"), Instant.ofEpochSecond(86_400)));
  }

  record Strict(String id, String title) {
    Strict {
      Objects.requireNonNull(id);
    }
  }

  @Test
  void aRecordThatRefusesANullIdStillTakesTheHitsId() throws IOException {
    assertThat(new JacksonMapper<>(Strict.class).map("f7", "{\"title\":\"A\"}".getBytes(UTF_8)))
        .isEqualTo(new Strict("f7", "A"));
  }

  @Test
  void aMapGetsTheDocumentAsItIs() throws IOException {
    assertThat(new JacksonMapper<>(Object.class).map("f7", "{\"a\":1.5}".getBytes(UTF_8)))
        .isEqualTo(Map.of("a", 1.5));
  }
}
