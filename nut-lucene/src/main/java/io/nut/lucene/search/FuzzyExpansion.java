package io.nut.lucene.search;

import com.google.common.collect.Iterables;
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
import org.apache.lucene.search.TopTermsRewrite;

/**
 * Expands a fuzzy word as Lucene does, to its closest terms scored alike, but in the dictionary: a
 * shard alone would choose other terms. A term that only live documents have joins them if it is as
 * close as the farthest, which does not depend on the shard either.
 */
final class FuzzyExpansion extends TopTermsRewrite<List<FuzzyExpansion.Candidate>> {
  static final int TERMS = FuzzyQuery.defaultMaxExpansions;

  record Candidate(Term term, float closeness, long documentFrequency) {}

  private final List<Candidate> candidates = new ArrayList<>();

  private FuzzyExpansion() {
    super(TERMS);
  }

  static Query expand(Term word, int edits, Vocabulary vocabulary) throws IOException {
    FuzzyExpansion expansion = new FuzzyExpansion();
    expansion.rewrite(
        new IndexSearcher(vocabulary.dictionary().reader()), new FuzzyQuery(word, edits));
    List<Candidate> chosen = expansion.candidates;
    long commonest = chosen.stream().mapToLong(Candidate::documentFrequency).max().orElse(1);
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    for (Candidate candidate :
        Iterables.concat(chosen, liveOnly(word, edits, vocabulary, chosen))) {
      any.add(
          new BoostQuery(new BlendedTerm(candidate.term(), commonest), candidate.closeness()),
          BooleanClause.Occur.SHOULD);
    }
    return new OpaqueQuery(any.build());
  }

  private static Collection<Candidate> liveOnly(
      Term word, int edits, Vocabulary vocabulary, List<Candidate> chosen) throws IOException {
    double farthest =
        chosen.size() < TERMS
            ? 0
            : chosen.stream().mapToDouble(Candidate::closeness).min().orElse(0);
    Map<Term, Candidate> found = new TreeMap<>();
    for (LeafReader segment : vocabulary.liveSegments()) {
      FuzzyTermsEnum close =
          new FuzzyTermsEnum(
              Terms.getTerms(segment, word.field()), word, edits, 0, /* transpositions= */ true);
      while (close.next() != null) {
        Term term = new Term(word.field(), close.term());
        float closeness = Math.max(0, close.getBoost());
        if (closeness >= farthest && vocabulary.frequency(term) == 0) {
          found.put(term, new Candidate(term, closeness, 1));
        }
      }
    }
    return found.values();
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

  /** Only Lucene's choice of terms is wanted. */
  @Override
  protected Query build(List<Candidate> chosen) {
    return MatchNoDocsQuery.INSTANCE;
  }
}
