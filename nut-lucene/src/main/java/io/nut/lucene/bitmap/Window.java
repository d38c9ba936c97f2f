package io.nut.lucene.bitmap;

import org.apache.lucene.util.FixedBitSet;

/**
 * The run of documents that is searched at once, short enough to stay in the processor's first
 * cache. A set of its documents has their numbers less the window's base, and a <em>word</em> is
 * the 64 of them in one long.
 */
final class Window {
  static final int DOCUMENTS = 1 << 14;
  static final int WORDS = DOCUMENTS / Long.SIZE;

  private Window() {}

  static FixedBitSet newSet() {
    return new FixedBitSet(DOCUMENTS);
  }

  static void copy(FixedBitSet from, FixedBitSet to) {
    System.arraycopy(from.getBits(), 0, to.getBits(), 0, WORDS);
  }

  static int wordOf(int doc) {
    return doc >> 6;
  }

  /** The words of as many whole windows as a segment needs. */
  static int wordsFor(int maxDoc) {
    return Math.ceilDiv(maxDoc, DOCUMENTS) * WORDS;
  }
}
