package io.nut.lucene.bitmap;

import java.io.IOException;
import org.apache.lucene.util.FixedBitSet;

/**
 * A part of a query, for one search. It goes through the segments in turn, and through each one's
 * windows in order; it may be spared some.
 */
interface Clause {
  /** About how many documents of all the segments match. */
  long cost();

  /** Moves to a segment, by its place in the search. */
  void open(int segment) throws IOException;

  /** Moves to a window, and clears those of {@code docs} that plainly do not match. */
  void narrow(int base, FixedBitSet docs) throws IOException;

  /** Clears the others that do not match. This is the costly part, so few should be left. */
  default void confirm(int base, FixedBitSet docs) throws IOException {}

  /** Tells the ranker the most that this can add to the scores of some narrowed documents. */
  default void bound(FixedBitSet docs, Ranker ranker) throws IOException {}

  /** Of a confirmed document. Documents come in order. */
  default float score(int doc) throws IOException {
    return 0;
  }
}
