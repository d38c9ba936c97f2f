package io.nut.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.nut.core.schema.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class GroupSpecTest {
  private static final Generation THREE_LEVELS =
      new Generation(
          new GenerationId(UUID.randomUUID(), 1),
          new Schema(List.of(), Map.of(), null, List.of()),
          12,
          List.of(20L, 10L),
          0,
          0,
          new Lineage(1, 0),
          Instant.EPOCH);

  @Test
  void hotSlotsHoldLevelOneAndNothingElse() {
    GroupSpec group = new GroupSpec(11, 2, 0);
    assertThat(slotsOf(group, 1, 1)).containsOnly(0, 1);
    assertThat(slotsOf(group, 2, 3)).containsOnly(2, 3, 4, 5, 6, 7, 8, 9, 10);
  }

  @Test
  void withoutHotSlotsEachLevelSpreadsEvenly() {
    for (int level = 1; level <= 3; level++) {
      assertThat(slotsOf(new GroupSpec(4, 0, 0), level, level))
          .containsExactlyInAnyOrder(0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3);
    }
  }

  private static List<Integer> slotsOf(GroupSpec group, int first, int last) {
    return THREE_LEVELS.shardsOfLevels(first, last).stream()
        .map(shard -> group.slotOf("news", THREE_LEVELS, shard))
        .toList();
  }
}
