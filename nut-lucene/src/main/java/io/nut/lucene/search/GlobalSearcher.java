package io.nut.lucene.search;

import java.io.IOException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.Weight;

/** Searches some shards with the statistics of all. Each search has its own, for its deadline. */
class GlobalSearcher extends IndexSearcher {
  private final Dictionary dictionary;

  GlobalSearcher(IndexReader shards, Dictionary dictionary) {
    super(shards);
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
    return new GlobalSearcher(getIndexReader(), dictionary) {
      @Override
      public TermStatistics termStatistics(Term term, int docFreq, long totalTermFreq) {
        return new TermStatistics(term.bytes(), frequency, frequency);
      }
    };
  }

  /** Runs one collector over every shard in turn, so that it can carry a threshold between them. */
  void collect(Query query, Collector collector) throws IOException {
    ScoreMode mode = collector.scoreMode();
    Weight weight =
        createWeight(rewrite(mode.needsScores() ? query : new ConstantScoreQuery(query)), mode, 1);
    collector.setWeight(weight);
    for (LeafReaderContext shard : leafContexts) {
      searchLeaf(shard, 0, DocIdSetIterator.NO_MORE_DOCS, weight, collector);
    }
    if (timedOut()) {
      throw GenerationSearcher.timeout();
    }
  }
}
