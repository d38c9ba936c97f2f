package io.nut.lucene.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermStates;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopTermsRewrite;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Expands a fuzzy word as Lucene does, to its closest terms scored alike, but in the dictionary: a
 * shard alone would choose other terms.
 */
final class FuzzyExpansion extends TopTermsRewrite<List<FuzzyExpansion.Candidate>> {
  record Candidate(Term term, float closeness, long documentFrequency) {}

  private FuzzyExpansion() {
    super(FuzzyQuery.defaultMaxExpansions);
  }

  static Query expand(Term word, int edits, Dictionary dictionary) throws IOException {
    return new FuzzyExpansion()
        .rewrite(new IndexSearcher(dictionary.reader()), new FuzzyQuery(word, edits));
  }

  @Override
  protected int getMaxSize() {
    return getSize();
  }

  @Override
  protected List<Candidate> getTopLevelBuilder() {
    return new ArrayList<>();
  }

  @Override
  protected void addClause(
      List<Candidate> candidates, Term term, int docCount, float boost, TermStates states) {
    candidates.add(new Candidate(term, boost, states.totalTermFreq()));
  }

  @Override
  protected Query build(List<Candidate> candidates) {
    long commonest = candidates.stream().mapToLong(Candidate::documentFrequency).max().orElse(1);
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    for (Candidate candidate : candidates) {
      Query term = new BlendedTerm(candidate.term(), commonest);
      any.add(new BoostQuery(term, candidate.closeness()), BooleanClause.Occur.SHOULD);
    }
    return any.build();
  }

  /** Scored as the commonest candidate is, so that a rare misspelling does not rank first. */
  private static final class BlendedTerm extends TermQuery {
    private final long documentFrequency;

    BlendedTerm(Term term, long documentFrequency) {
      super(term);
      this.documentFrequency = documentFrequency;
    }

    @Override
    public Weight createWeight(IndexSearcher searcher, ScoreMode mode, float boost)
        throws IOException {
      return super.createWeight(
          ((GlobalSearcher) searcher).withDocumentFrequency(documentFrequency), mode, boost);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof BlendedTerm blended
          && super.equals(blended)
          && documentFrequency == blended.documentFrequency;
    }

    @Override
    public int hashCode() {
      return 31 * super.hashCode() + Long.hashCode(documentFrequency);
    }
  }
}
