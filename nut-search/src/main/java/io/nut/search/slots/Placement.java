package io.nut.search.slots;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The arithmetic of which server keeps which slots. */
final class Placement {
  /** Each slot is kept on this many spares, if there are that many. */
  private static final int SPARE_COPIES = 2;

  private Placement() {}

  /** The slots of the spare at {@code rank}: its own share of the ring, then the next spare's. */
  static List<Integer> window(int rank, int spares, int slots, int capacity) {
    int first = rank * slots / spares;
    int length =
        Math.clamp((rank + SPARE_COPIES) * slots / spares - first, 1, Math.min(slots, capacity));
    return IntStream.range(first, first + length).map(slot -> slot % slots).boxed().toList();
  }

  /**
   * The vacant slots that the runner of {@code own} stands in for when there is no spare: each goes
   * to the next runner round the ring that has room.
   */
  static List<Integer> cover(
      int own, Collection<Integer> vacant, NavigableSet<Integer> locked, int capacity) {
    NavigableSet<Integer> withRoom = new TreeSet<>(capacity > 1 ? locked : Set.of());
    ListMultimap<Integer, Integer> covered = ArrayListMultimap.create();
    for (int slot : vacant) {
      if (!withRoom.isEmpty()) {
        Integer runner = requireNonNullElse(withRoom.higher(slot), withRoom.first());
        covered.put(runner, slot);
        if (covered.get(runner).size() == capacity - 1) {
          withRoom.remove(runner);
        }
      }
    }
    return covered.get(own);
  }
}
