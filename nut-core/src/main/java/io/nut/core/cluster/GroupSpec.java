package io.nut.core.cluster;

import io.nut.core.NutException;

/**
 * The shape of a group, which holds one full copy of every index.
 *
 * @param hotSlots how many of the first slots hold level 1 and nothing else; 0 mixes all levels
 * @param spares how many spares the group should have, for judging its health
 */
public record GroupSpec(int slots, int hotSlots, int spares) {
  public static final int MAX_SLOTS = 4096;

  public GroupSpec {
    if (slots < 1 || slots > MAX_SLOTS) {
      throw NutException.invalidInput("slots must be from 1 to " + MAX_SLOTS + ", not " + slots);
    }
    if (hotSlots < 0 || hotSlots >= slots) {
      throw NutException.invalidInput(
          "hot slots must be from 0 to %d, to leave a slot for the other levels, not %d"
              .formatted(slots - 1, hotSlots));
    }
    if (spares < 0) {
      throw NutException.invalidInput("spares must be 0 or more, not " + spares);
    }
  }

  /** Each index starts at a slot of its own, so that many small indexes spread over the group. */
  public int slotOf(String index, Generation generation, int shard) {
    long turn = (long) index.hashCode() + shard;
    return hotSlots > 0 && generation.isHot(shard)
        ? Math.floorMod(turn, hotSlots)
        : hotSlots + Math.floorMod(turn, slots - hotSlots);
  }
}
