package io.nut.index.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nut.core.cluster.Generation;
import io.nut.core.cluster.GenerationId;
import io.nut.core.cluster.IndexJob;
import io.nut.core.cluster.IndexState;
import io.nut.core.cluster.Lineage;
import io.nut.core.config.BuildConfig;
import io.nut.core.schema.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class IndexDraftTest {
  private static final Instant NOW = Instant.parse("2024-01-01T00:00:00Z");

  private final IndexDraft draft = new IndexDraft(IndexState.empty());

  private Generation publish(long build, long position) {
    Generation generation =
        new Generation(
            new GenerationId(draft.state().uuid(), draft.takeNumber()),
            new Schema(List.of(), Map.of(), null, List.of()),
            1,
            List.of(),
            0,
            position,
            new Lineage(build, 0),
            NOW);
    draft.publish(generation, NOW, BuildConfig.DEFAULT);
    return generation;
  }

  private List<Long> keptAfter(Duration time) {
    draft.forget(old -> !old.expires().isAfter(NOW.plus(time)));
    return draft.state().kept().stream().map(generation -> generation.id().number()).toList();
  }

  @Test
  void compactionsNeverPushAnEarlierBuildOut() {
    publish(1, 0);
    publish(2, 0);
    IntStream.range(0, 10).forEach(position -> publish(2, position));
    assertThat(keptAfter(Duration.ofMinutes(2))).containsExactly(12L, 11L, 1L);
    assertThat(keptAfter(Duration.ofDays(6))).containsExactly(12L, 1L);
    assertThat(keptAfter(Duration.ofDays(7))).containsExactly(12L);
  }

  @Test
  void onlyTheLastBuildsAreKeptPastTheirGrace() {
    LongStream.rangeClosed(1, 5).forEach(build -> publish(build, 0));
    assertThat(keptAfter(Duration.ofSeconds(59))).hasSize(5);
    assertThat(keptAfter(Duration.ofSeconds(60))).containsExactly(5L, 4L, 3L);
  }

  @Test
  void theLogsFloorStaysBelowEveryGenerationAndJob() {
    publish(1, 10);
    publish(1, 30);
    draft.putJob(new IndexJob(UUID.randomUUID(), IndexJob.Kind.BUILD, "p", List.of(3L), 20, null));
    draft.raiseLogFloor(99);
    assertThat(draft.state().logFloor()).isEqualTo(10);
    draft.forget(old -> true);
    draft.raiseLogFloor(99);
    assertThat(draft.state().logFloor()).isEqualTo(20);
    assertThatThrownBy(() ->
            draft.putJob(
                new IndexJob(UUID.randomUUID(), IndexJob.Kind.BUILD, "p", List.of(4L), 19, null)))
        .hasMessageContaining("trimmed");
  }
}
