package io.nut.lucene.bitmap;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.util.FixedBitSet;

/**
 * Scores only those documents of a window that could be among the best. Each scoring part of the
 * query says which documents it matches, and the most it gives to any in each word.
 */
final class Ranker extends Scorable {
  /** Covers the rounding by which a sum of bounds could fall short of a sum of scores. */
  private static final float SLACK = 1.0001f;

  private final Clause query;
  private final float[] totals = new float[Window.WORDS];
  private long[][] docsOfPart = new long[0][];
  private float[][] peaksOfPart = new float[0][];
  private int parts;
  private float floor;
  private float score;

  Ranker(Clause query) {
    this.query = query;
  }

  /** Returns the peaks for the caller to fill in. */
  float[] addPart(FixedBitSet docs) {
    if (parts == peaksOfPart.length) {
      docsOfPart = Arrays.copyOf(docsOfPart, parts + 1);
      peaksOfPart = Arrays.copyOf(peaksOfPart, parts + 1);
      peaksOfPart[parts] = new float[Window.WORDS];
    }
    docsOfPart[parts] = docs.getBits();
    return peaksOfPart[parts++];
  }

  /** Begins a segment. */
  void serve(LeafCollector collector) throws IOException {
    floor = 0;
    collector.setScorer(this);
  }

  /** Begins a window, and clears those of its documents that cannot reach the floor. */
  void prune(FixedBitSet docs) throws IOException {
    parts = 0;
    query.bound(docs, this);
    Arrays.fill(totals, 0);
    for (int part = 0; part < parts; part++) {
      float[] peaks = peaksOfPart[part];
      for (int word = 0; word < Window.WORDS; word++) {
        totals[word] += peaks[word];
      }
    }
    long[] words = docs.getBits();
    float needed = needed();
    for (int word = 0; word < Window.WORDS; word++) {
      words[word] = totals[word] < needed ? 0 : words[word];
    }
  }

  /** Takes what {@link #prune} left, once it is confirmed. */
  void collect(int base, FixedBitSet docs, LeafCollector collector) throws IOException {
    long[] words = docs.getBits();
    for (int word = 0; word < Window.WORDS; word++) {
      if (words[word] != 0 && totals[word] >= needed()) {
        collectWord(base, word, withNeededParts(word, words[word]), collector);
      }
    }
  }

  /** A document must match each part without which the others fall short. */
  private long withNeededParts(int word, long docs) {
    float spare = totals[word] * SLACK - needed();
    long kept = docs;
    for (int part = 0; part < parts; part++) {
      kept &= peaksOfPart[part][word] > spare ? docsOfPart[part][word] : -1L;
    }
    return kept;
  }

  private void collectWord(int base, int word, long docs, LeafCollector collector)
      throws IOException {
    for (long left = docs; left != 0; left &= left - 1) {
      int bit = Long.numberOfTrailingZeros(left);
      float most = 0;
      for (int part = 0; part < parts; part++) {
        most += peaksOfPart[part][word] * (float) (docsOfPart[part][word] >>> bit & 1);
      }
      if (most >= needed()) {
        int doc = base + word * Long.SIZE + bit;
        score = query.score(doc);
        if (score >= floor) {
          collector.collect(doc);
        }
      }
    }
  }

  /** A lone constant needs no slack, which would have all its ties scored. */
  private float needed() {
    return query instanceof ConstantClause ? floor : floor / SLACK;
  }

  @Override
  public float score() {
    return score;
  }

  @Override
  public void setMinCompetitiveScore(float minimum) {
    floor = minimum;
  }
}
