package io.nut.lucene.search;

import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Which documents of one shard exist at each log position. Documents are known by number: the built
 * ones first, and then the live ones of the whole {@link ShardSet}. Not thread-safe.
 */
final class Lifetimes {
  private final int built;

  /** As of the last position applied. The first is made when a built document ends. */
  private @Nullable FixedBitSet builtAlive;

  private FixedBitSet liveAlive = new FixedBitSet(0);

  /** Every end, in the log's order, so that the latest can be taken back. */
  private int[] ended = new int[0];

  private long[] endedAt = new long[0];
  private int ends;

  Lifetimes(int built) {
    this.built = built;
  }

  void beginLive(int ordinal) {
    liveAlive = FixedBitSet.ensureCapacity(liveAlive, ordinal);
    liveAlive.set(ordinal);
  }

  /** Does nothing if the document is not this shard's, or has ended already. */
  void endLive(int ordinal, long position) {
    if (ordinal < liveAlive.length() && liveAlive.getAndClear(ordinal)) {
      noteEnd(built + ordinal, position);
    }
  }

  void endBuilt(int doc, long position) {
    if (builtAlive == null) {
      builtAlive = new FixedBitSet(built);
      builtAlive.set(0, built);
    }
    if (builtAlive.getAndClear(doc)) {
      noteEnd(doc, position);
    }
  }

  /** The built documents that exist at a position; null if none has ever ended. */
  @Nullable FixedBitSet builtAt(long position) {
    if (builtAlive == null) {
      return null;
    }
    FixedBitSet alive = builtAlive.clone();
    for (int end = ends - 1; end >= 0 && endedAt[end] > position; end--) {
      if (ended[end] < built) {
        alive.set(ended[end]);
      }
    }
    return alive;
  }

  /** Adds the live documents that exist at a position to a set as long as those begun by then. */
  void addLiveAt(long position, FixedBitSet alive) {
    FixedBitSet.orRange(liveAlive, 0, alive, 0, Math.min(liveAlive.length(), alive.length()));
    for (int end = ends - 1; end >= 0 && endedAt[end] > position; end--) {
      int ordinal = ended[end] - built;
      if (ordinal >= 0 && ordinal < alive.length()) {
        alive.set(ordinal);
      }
    }
  }

  private void noteEnd(int doc, long position) {
    ended = ArrayUtil.grow(ended, ends + 1);
    endedAt = ArrayUtil.grow(endedAt, ends + 1);
    ended[ends] = doc;
    endedAt[ends++] = position;
  }
}
