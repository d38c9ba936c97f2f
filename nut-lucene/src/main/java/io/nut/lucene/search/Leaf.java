package io.nut.lucene.search;

import java.io.IOException;
import java.util.function.IntToLongFunction;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A segment as of one log position.
 *
 * @param visible the documents that exist at that position; null if all do
 * @param positions each document's log row; null for a built shard, which is in id order
 */
record Leaf(Segment segment, @Nullable FixedBitSet visible, @Nullable IntToLongFunction positions) {
  LeafReader reader() {
    return segment.reader();
  }

  boolean isLive() {
    return positions != null;
  }

  /** As {@link Match#position}. */
  long positionOf(int doc) {
    return positions == null ? 0 : positions.applyAsLong(doc);
  }

  /** How many documents match, if the query knows without visiting them; otherwise -1. */
  int knownCount(Weight weight, LeafReaderContext context) throws IOException {
    return visible == null ? weight.count(context) : -1;
  }
}
