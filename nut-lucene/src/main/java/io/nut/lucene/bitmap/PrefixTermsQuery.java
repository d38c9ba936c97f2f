package io.nut.lucene.bitmap;

import org.apache.lucene.index.Term;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;

/**
 * A {@link PrefixQuery}, without the automaton that takes longer to compile than bitmaps to run.
 */
public final class PrefixTermsQuery extends DeferredQuery {
  private final Term prefix;

  public PrefixTermsQuery(Term prefix) {
    this.prefix = prefix;
  }

  Term prefix() {
    return prefix;
  }

  @Override
  protected Object identity() {
    return prefix;
  }

  @Override
  protected Query toLucene() {
    return new PrefixQuery(prefix);
  }
}
