package io.nut.lucene.search;

import io.nut.core.document.Value;
import io.nut.core.search.Match;
import io.nut.core.search.Selection;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;

/**
 * Finds the next matches by id, and counts none. A built shard is read only from the cursor on, so
 * a walk through a whole index takes linear time.
 */
final class IdOrderCollector implements Collector, HitCollector {
  private final Selection selection;
  private final List<Leaf> leaves;
  private final FirstMatches first;

  IdOrderCollector(Selection selection, List<Leaf> leaves) {
    this.selection = selection;
    this.leaves = leaves;
    this.first = new FirstMatches(selection);
  }

  @Override
  public ScoreMode scoreMode() {
    return ScoreMode.COMPLETE_NO_SCORES;
  }

  @Override
  public LeafCollector getLeafCollector(LeafReaderContext context) throws IOException {
    Leaf leaf = leaves.get(context.ord);
    Match after = selection.after();
    int start = after == null || leaf.isLive() ? 0 : Ids.lastUpTo(leaf.reader(), after.id()) + 1;
    if (start == leaf.reader().maxDoc()) {
      throw new CollectionTerminatedException();
    }
    LiveIds ids = new LiveIds(leaf.reader());
    return new LeafCollector() {
      @Override
      public void setScorer(Scorable scorer) {}

      @Override
      public DocIdSetIterator competitiveIterator() {
        return DocIdSetIterator.range(start, leaf.reader().maxDoc());
      }

      @Override
      public void collect(int doc) throws IOException {
        if (doc < start || (after != null && ids.compare(doc, after.id()) <= 0)) {
          return;
        }
        Match last = first.toBeat();
        if (last == null || ids.compare(doc, last.id()) < 0) {
          String id = ids.of(doc);
          first.offer(new Match(id, leaf.positionOf(doc), List.of(new Value.Text(id))));
        } else if (!leaf.isLive()) {
          throw new CollectionTerminatedException();
        }
      }
    };
  }

  @Override
  public Collector collector() {
    return this;
  }

  @Override
  public List<Match> matches() {
    return first.inOrder();
  }

  /** Any number will do, as long as it is above 0 if something matches. */
  @Override
  public long count() {
    return matches().size();
  }
}
