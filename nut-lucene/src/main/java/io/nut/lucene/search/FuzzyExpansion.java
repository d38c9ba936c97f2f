package io.nut.lucene.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermStates;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopTermsRewrite;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * A fuzzy word. It expands as in Lucene, to its closest terms scored alike, but in the dictionary:
 * a shard alone would choose other terms. A term that only live documents have joins them if it is
 * as close as the farthest, which does not depend on the shard either.
 */
final class FuzzyExpansion extends Query {
  private record Candidate(Term term, float closeness, long documentFrequency) {}

  private final FuzzyQuery word;
  private final Dictionary dictionary;

  FuzzyExpansion(Term word, int edits, Dictionary dictionary) {
    this.word = new FuzzyQuery(word, edits);
    this.dictionary = dictionary;
  }

  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    List<Candidate> candidates = new ArrayList<>();
    new Closest(candidates).rewrite(new IndexSearcher(dictionary.reader()), word);
    long commonest = candidates.stream().mapToLong(Candidate::documentFrequency).max().orElse(1);
    candidates.addAll(liveOnly(((GlobalSearcher) searcher).liveSegments(), candidates));
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    for (Candidate candidate : candidates) {
      any.add(
          new BoostQuery(new BlendedTerm(candidate.term(), commonest), candidate.closeness()),
          BooleanClause.Occur.SHOULD);
    }
    return any.build();
  }

  private Collection<Candidate> liveOnly(List<LeafReader> segments, List<Candidate> chosen)
      throws IOException {
    double farthest =
        chosen.size() < FuzzyQuery.defaultMaxExpansions
            ? 0
            : chosen.stream().mapToDouble(Candidate::closeness).min().orElse(0);
    Map<Term, Candidate> found = new TreeMap<>();
    for (LeafReader segment : segments) {
      FuzzyTermsEnum close =
          new FuzzyTermsEnum(
              Terms.getTerms(segment, word.getField()),
              word.getTerm(),
              word.getMaxEdits(),
              0,
              word.getTranspositions());
      while (close.next() != null) {
        Term term = new Term(word.getField(), close.term());
        float closeness = Math.max(0, close.getBoost());
        if (closeness >= farthest && dictionary.reader().docFreq(term) == 0) {
          found.put(term, new Candidate(term, closeness, 1));
        }
      }
    }
    return found.values();
  }

  @Override
  public void visit(QueryVisitor visitor) {
    visitor.visitLeaf(this);
  }

  @Override
  public String toString(String field) {
    return word.toString(field);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FuzzyExpansion fuzzy && word.equals(fuzzy.word);
  }

  @Override
  public int hashCode() {
    return 31 * classHash() + word.hashCode();
  }

  /** Lucene's choice of terms, taken before it makes a query of them. */
  private static final class Closest extends TopTermsRewrite<List<Candidate>> {
    private final List<Candidate> candidates;

    Closest(List<Candidate> candidates) {
      super(FuzzyQuery.defaultMaxExpansions);
      this.candidates = candidates;
    }

    @Override
    protected int getMaxSize() {
      return getSize();
    }

    @Override
    protected List<Candidate> getTopLevelBuilder() {
      return candidates;
    }

    @Override
    protected void addClause(
        List<Candidate> chosen, Term term, int docCount, float boost, TermStates states) {
      chosen.add(new Candidate(term, boost, states.totalTermFreq()));
    }

    @Override
    protected Query build(List<Candidate> chosen) {
      return MatchNoDocsQuery.INSTANCE;
    }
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
