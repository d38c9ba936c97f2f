package io.nut.lucene.search;

import java.io.IOException;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.DoubleValues;
import org.apache.lucene.search.FilterCollector;
import org.apache.lucene.search.FilterLeafCollector;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;

/**
 * Multiplies scores by a {@link FieldBoost} on their way to a collector. As a query the boost would
 * have every match scored; here, a match is skipped if the highest factor could not save it.
 */
final class BoostingCollector extends FilterCollector {
  /** Covers the rounding of a product. */
  private static final double SLACK = 1.0001;

  private final FieldBoost boost;

  BoostingCollector(Collector collector, FieldBoost boost) {
    super(collector);
    this.boost = boost;
  }

  @Override
  public LeafCollector getLeafCollector(LeafReaderContext leaf) throws IOException {
    DoubleValues factors = boost.getValues(leaf, null);
    double highest = boost.highestIn(leaf.reader()) * SLACK;
    return new FilterLeafCollector(super.getLeafCollector(leaf)) {
      private double factor;

      @Override
      public void setScorer(Scorable plain) throws IOException {
        in.setScorer(
            new Scorable() {
              @Override
              public float score() throws IOException {
                return (float) (plain.score() * factor);
              }

              @Override
              public void setMinCompetitiveScore(float minimum) throws IOException {
                plain.setMinCompetitiveScore(
                    (float) (Math.min(minimum, Float.MAX_VALUE) / highest));
              }
            });
      }

      @Override
      public void collect(int doc) throws IOException {
        factors.advanceExact(doc);
        factor = factors.doubleValue();
        in.collect(doc);
      }
    };
  }
}
