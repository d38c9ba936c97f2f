package io.nut.lucene.search;

import io.nut.core.search.Match;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.SimpleCollector;

/** Counts matches, and stops once there are more than {@code countUpTo}. */
final class CountCollector extends SimpleCollector implements HitCollector {
  private final int countUpTo;
  private long count;

  CountCollector(int countUpTo) {
    this.countUpTo = countUpTo;
  }

  @Override
  protected void doSetNextReader(LeafReaderContext shard) {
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
