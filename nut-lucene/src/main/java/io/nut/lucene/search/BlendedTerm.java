package io.nut.lucene.search;

import java.io.IOException;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * A term scored as if it had another's frequency, so that a rare variant of a word does not rank
 * first.
 */
final class BlendedTerm extends TermQuery {
  private final long documentFrequency;

  BlendedTerm(Term term, long documentFrequency) {
    super(term);
    this.documentFrequency = Math.max(1, documentFrequency);
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode mode, float boost)
      throws IOException {
    return super.createWeight(
        mode.needsScores()
            ? ((GlobalSearcher) searcher).withDocumentFrequency(documentFrequency)
            : searcher,
        mode,
        boost);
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
