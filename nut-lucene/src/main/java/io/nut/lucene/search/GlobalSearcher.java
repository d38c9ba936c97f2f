package io.nut.lucene.search;

import com.google.common.math.IntMath;
import java.io.IOException;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/** Searches some shards with the statistics of all. */
class GlobalSearcher extends IndexSearcher {
  private static final int DOCUMENTS_BETWEEN_CHECKS = 1 << 15;

  private final View view;
  private final Dictionary dictionary;

  GlobalSearcher(View view, Dictionary dictionary) {
    super(view.reader());
    this.view = view;
    this.dictionary = dictionary;
    setQueryCache(null);
  }

  @Override
  public TermStatistics termStatistics(Term term, int docFreq, long totalTermFreq)
      throws IOException {
    long frequency = dictionary.documentFrequency(term);
    return new TermStatistics(term.bytes(), frequency, frequency);
  }

  @Override
  public CollectionStatistics collectionStatistics(String field) {
    return dictionary.statisticsOf(field);
  }

  /** A searcher for which every term is in {@code frequency} documents. */
  IndexSearcher withDocumentFrequency(long frequency) {
    return new GlobalSearcher(view, dictionary) {
      @Override
      public TermStatistics termStatistics(Term term, int docFreq, long totalTermFreq) {
        return new TermStatistics(term.bytes(), frequency, frequency);
      }
    };
  }

  /**
   * Runs one collector over every shard in turn, so that it can carry a threshold between them. A
   * leaf collector that is also {@link Bits} is shown only the documents that it accepts.
   */
  void collect(Query rewritten, Collector collector, @Nullable QueryTimeout deadline)
      throws IOException {
    Weight weight = createWeight(rewritten, collector.scoreMode(), 1);
    collector.setWeight(weight);
    for (LeafReaderContext shard : leafContexts) {
      try {
        LeafCollector ofShard = collector.getLeafCollector(shard);
        BulkScorer scorer = weight.bulkScorer(shard);
        if (scorer != null) {
          score(scorer, ofShard, view.leaves().get(shard.ord), deadline);
        }
        ofShard.finish();
      } catch (CollectionTerminatedException doneWithThisLeaf) {
        // The collector wants no more of this leaf.
      }
    }
  }

  private static void score(
      BulkScorer scorer, LeafCollector collector, Leaf leaf, @Nullable QueryTimeout deadline)
      throws IOException {
    Bits accepted = collector instanceof Bits bits ? bits : leaf.visible();
    int stride = deadline == null ? Integer.MAX_VALUE : DOCUMENTS_BETWEEN_CHECKS;
    for (int from = 0; from != DocIdSetIterator.NO_MORE_DOCS; ) {
      GenerationSearcher.check(deadline);
      from = scorer.score(collector, accepted, from, IntMath.saturatedAdd(from, stride));
    }
  }
}
