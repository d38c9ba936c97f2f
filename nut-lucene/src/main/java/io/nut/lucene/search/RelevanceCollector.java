package io.nut.lucene.search;

import static java.util.Objects.requireNonNull;

import io.nut.core.search.Match;
import io.nut.core.search.Selection;
import io.nut.core.search.SortKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.LongHeap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the best scores. Each shard starts from the score that the shards before it have set, so
 * Lucene can skip what cannot compete. A tie with an earlier document of the same shard loses, as
 * its id is higher; a tie with another shard is kept for the merge to decide by id.
 */
final class RelevanceCollector implements Collector, HitCollector {
  private static final Comparator<Match> ORDER = Match.order(SortKey.RELEVANCE);

  private final Selection selection;
  private final List<Match> best = new ArrayList<>();
  private @Nullable Weight weight;
  private long count;

  RelevanceCollector(Selection selection) {
    this.selection = selection;
  }

  @Override
  public ScoreMode scoreMode() {
    return selection.countUpTo() == Selection.COUNT_ALL ? ScoreMode.COMPLETE : ScoreMode.TOP_SCORES;
  }

  @Override
  public void setWeight(Weight weight) {
    this.weight = weight;
  }

  @Override
  public LeafCollector getLeafCollector(LeafReaderContext shard) throws IOException {
    // Some queries know their count without visiting their matches.
    int known = count > selection.countUpTo() ? 0 : requireNonNull(weight).count(shard);
    count += Math.max(0, known);
    return new ShardCollector(shard.reader(), known < 0);
  }

  @Override
  public Collector collector() {
    return this;
  }

  @Override
  public List<Match> matches() {
    return best;
  }

  @Override
  public long count() {
    return count;
  }

  /** A higher rank is a better hit: a higher score, then a lower document number. */
  private static long rank(float score, int doc) {
    return (long) Float.floatToIntBits(score) << Integer.SIZE | Integer.toUnsignedLong(~doc);
  }

  private static float scoreOf(long rank) {
    return Float.intBitsToFloat((int) (rank >>> Integer.SIZE));
  }

  private final class ShardCollector implements LeafCollector {
    private final LeafReader shard;
    private final LongHeap ranks = new LongHeap(selection.hits());
    private final long cursorRank;
    private boolean counting;
    private float minScore;
    private @Nullable Scorable scorer;

    ShardCollector(LeafReader shard, boolean counting) throws IOException {
      this.shard = shard;
      this.counting = counting;
      this.minScore =
          best.size() < selection.hits() ? 0 : Match.scoreOf(best.getLast().keys().getFirst());
      Match after = selection.after();
      // The rank of the first document that the previous page's last hit would precede.
      this.cursorRank =
          after == null
              ? Long.MAX_VALUE
              : rank(Match.scoreOf(after.keys().getFirst()), Ids.lastUpTo(shard, after.id()) + 1);
    }

    @Override
    public void setScorer(Scorable scorer) throws IOException {
      this.scorer = scorer;
      allowSkipping(scorer);
    }

    @Override
    public void collect(int doc) throws IOException {
      Scorable current = requireNonNull(scorer);
      float score = current.score();
      if (counting && ++count > selection.countUpTo()) {
        counting = false;
        allowSkipping(current);
      }
      if (score >= minScore && rank(score, doc) <= cursorRank) {
        ranks.insertWithOverflow(rank(score, doc));
        if (ranks.size() == selection.hits()) {
          minScore = Math.nextUp(scoreOf(ranks.top()));
          allowSkipping(current);
        }
      }
    }

    private void allowSkipping(Scorable current) throws IOException {
      if (!counting && minScore > 0 && scoreMode() == ScoreMode.TOP_SCORES) {
        current.setMinCompetitiveScore(minScore);
      }
    }

    @Override
    public void finish() throws IOException {
      while (ranks.size() > 0) {
        long rank = ranks.pop();
        best.add(new Match(Ids.of(shard, ~(int) rank), 0, List.of(Match.scoreKey(scoreOf(rank)))));
      }
      best.sort(ORDER);
      best.subList(Math.min(best.size(), selection.hits()), best.size()).clear();
    }
  }
}
