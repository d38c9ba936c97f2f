package io.nut.lucene.search;

import static java.util.Objects.requireNonNull;

import io.nut.core.search.Match;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.DocIdStream;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.SimpleCollector;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/** Counts matches, and stops once there are more than {@code countUpTo}. */
final class CountCollector extends SimpleCollector implements HitCollector {
  private final int countUpTo;
  private final List<Leaf> leaves;
  private @Nullable Weight weight;
  private long count;

  CountCollector(int countUpTo, List<Leaf> leaves) {
    this.countUpTo = countUpTo;
    this.leaves = leaves;
  }

  @Override
  public void setWeight(Weight weight) {
    this.weight = weight;
  }

  @Override
  protected void doSetNextReader(LeafReaderContext context) throws IOException {
    stopIfCounted();
    int known = leaves.get(context.ord).knownCount(requireNonNull(weight), context);
    if (known >= 0) {
      count += known;
      throw new CollectionTerminatedException();
    }
  }

  @Override
  public void collect(DocIdStream matches) throws IOException {
    count += matches.count();
    stopIfCounted();
  }

  @Override
  public void collect(int doc) {
    count++;
    stopIfCounted();
  }

  private void stopIfCounted() {
    if (count > countUpTo) {
      throw new CollectionTerminatedException();
    }
  }

  @Override
  public ScoreMode scoreMode() {
    return ScoreMode.COMPLETE_NO_SCORES;
  }

  @Override
  public Collector collector() {
    return this;
  }

  @Override
  public List<Match> matches() {
    return List.of();
  }

  @Override
  public long count() {
    return count;
  }
}
