package io.nut.search.slots;

import static org.assertj.core.api.Assertions.assertThat;

import io.nut.core.cluster.GroupSpec;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TakeoverSimulationTest {
  private static final GroupSpec LARGE = new GroupSpec(100, 0, 20);

  @Test
  void aHundredGroupsOfAHundredSlotsEndWithOneRunnerEach() {
    IntStream.range(0, 100)
        .parallel()
        .forEach(seed -> {
          Random faults = new Random(seed);
          SimulatedGroup group = new SimulatedGroup(LARGE, seed);
          group.loseReplies(0.1);
          group.run(10);
          for (int round = 0; round < 4; round++) {
            // Sometimes more die at once than there are spares.
            List<SimulatedGroup.Server> victims = group.live().subList(0, 1 + faults.nextInt(30));
            victims.forEach(SimulatedGroup.Server::kill);
            group
                .live()
                .subList(0, faults.nextInt(10))
                .forEach(SimulatedGroup.Server::expireSession);
            group.run(faults.nextInt(6));
            group.start(victims.size());
            group.run(faults.nextInt(3));
          }
          group.run(30);
          assertThat(group.slotsRun()).as("seed %d", seed).isEqualTo(everySlot(LARGE));
          assertThat(group.spares()).hasSize(20);
          assertThat(group.copies().entrySet()).hasSize(100).allMatch(slot -> slot.getCount() == 3);
        });
  }

  @Property(seed = "1", tries = 60)
  void aSlotThatHasALiveCopyNeverLosesIt(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 12) int slots,
      @ForAll @IntRange(min = 0, max = 5) int spares) {
    GroupSpec spec = new GroupSpec(slots, 0, spares);
    SimulatedGroup group = settled(spec, seed);
    int killed = 1 + new Random(seed).nextInt(slots + spares);
    group.live().subList(0, killed).forEach(SimulatedGroup.Server::kill);
    Set<Integer> surviving = Set.copyOf(group.copies().elementSet());
    group.run(20, () -> assertThat(group.copies().elementSet()).containsAll(surviving));
    group.start(killed);
    group.run(40, () -> assertThat(group.copies().elementSet()).containsAll(surviving));
    assertThat(group.slotsRun()).isEqualTo(everySlot(spec));
  }

  @Test
  void aSpareThatHasTheSlotLoadedTakesItAsSoonAsTheSessionEnds() {
    SimulatedGroup group = settled(LARGE, 1);
    List<SimulatedGroup.Server> ready =
        group.spares().stream().filter(spare -> spare.loaded.contains(10)).toList();
    SimulatedGroup.Server runnerOfOne = group.runner(1);
    group.runner(10).kill();
    group.run(4);
    assertThat(ready).hasSize(2).contains(group.runner(10));
    assertThat(group.runner(1)).isSameAs(runnerOfOne);
  }

  @Test
  void sparesKeepTheirOldWindowsWhileTheNewOnesLoadSlowly() {
    SimulatedGroup group = settled(LARGE, 1);
    group.loadSlowly();
    IntStream.of(20, 50, 80).forEach(slot -> group.runner(slot).kill());
    group.run(
        400,
        () ->
            assertThat(group.copies().entrySet())
                .hasSize(100)
                .allMatch(slot -> slot.getCount() >= 2));
  }

  @Test
  void withNoSpareLeftRunnersLoadTheVacantSlots() {
    SimulatedGroup group = settled(new GroupSpec(30, 0, 0), 1);
    IntStream.range(0, 15).forEach(slot -> group.runner(slot).kill());
    group.run(20);
    assertThat(group.copies().elementSet()).hasSize(30);
    assertThat(group.live()).allMatch(server -> server.loaded.size() <= SimulatedGroup.CAPACITY);
  }

  @Test
  void aTakeoverWakesTheSparesAndNotTheWholeGroup() {
    SimulatedGroup group = settled(LARGE, 1);
    long before = group.notifications();
    group.runner(50).kill();
    group.run(10);
    // Three changes (the lock goes, is taken, is warm) for 20 spares, and the winner's 5 watchers.
    assertThat(group.notifications() - before).isLessThanOrEqualTo(3 * 20 + 10);
  }

  private static SimulatedGroup settled(GroupSpec spec, long seed) {
    SimulatedGroup group = new SimulatedGroup(spec, seed);
    group.run(40);
    assertThat(group.slotsRun()).isEqualTo(everySlot(spec));
    return group;
  }

  private static List<Integer> everySlot(GroupSpec spec) {
    return IntStream.range(0, spec.slots()).boxed().toList();
  }
}
