package io.nut.lucene.bitmap;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.util.LongsRef;
import org.jspecify.annotations.Nullable;

/** Lucene's scoring of one term or phrase, with the lengths of one segment at a time. */
final class Bm25 {
  private final String field;
  private final Similarity.SimScorer scorer;
  private final Similarity.BulkSimScorer bulk;
  private @Nullable NumericDocValues norms;
  private @Nullable NumericDocValues bulkNorms;
  private long[] lengths = LongsRef.EMPTY_LONGS;
  private float[] scores = new float[0];

  Bm25(float boost, CollectionStatistics field, TermStatistics... terms) {
    this.field = field.field();
    this.scorer = IndexSearcher.getDefaultSimilarity().scorer(boost, field, terms);
    this.bulk = scorer.asBulkSimScorer();
  }

  void open(LeafReader segment) throws IOException {
    norms = segment.getNormValues(field);
    bulkNorms = segment.getNormValues(field);
  }

  /** What a score tends to as the frequency grows. */
  float weight() {
    return scorer.score(Float.MAX_VALUE, 1);
  }

  /** Documents must come in order. */
  float score(int doc, float frequency) throws IOException {
    return scorer.score(
        frequency, norms != null && norms.advanceExact(doc) ? norms.longValue() : 1);
  }

  /** Sets each word's best score among some documents, which follow those of the last call. */
  void peaksOf(Frequencies found, int base, float[] peaks) throws IOException {
    if (lengths.length < found.size) {
      lengths = new long[found.docs.length];
      scores = new float[found.docs.length];
    }
    if (bulkNorms == null) {
      Arrays.fill(lengths, 0, found.size, 1);
    } else {
      bulkNorms.longValues(found.size, found.docs, lengths, 1);
    }
    bulk.score(found.size, found.frequencies, lengths, scores);
    Arrays.fill(peaks, 0);
    for (int i = 0; i < found.size; i++) {
      int word = Window.wordOf(found.docs[i] - base);
      peaks[word] = Math.max(peaks[word], scores[i]);
    }
  }
}
