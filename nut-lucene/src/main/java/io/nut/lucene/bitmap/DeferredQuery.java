package io.nut.lucene.bitmap;

import java.io.IOException;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a Lucene query that is made only if Lucene comes to run it.
 *
 * <p>That also hides it from Lucene's rewriting of the operators around it. A range that happens to
 * match all or none of some shards would be folded away there, the scores around it would be added
 * in another order, and their last bit would depend on which shards a server was asked for.
 */
public abstract class DeferredQuery extends Query {
  /** Two queries of one class are equal if these are. */
  protected abstract Object identity();

  protected abstract Query toLucene();

  @Override
  public final Weight createWeight(IndexSearcher searcher, ScoreMode mode, float boost)
      throws IOException {
    return searcher.rewrite(toLucene()).createWeight(searcher, mode, boost);
  }

  @Override
  public final void visit(QueryVisitor visitor) {
    visitor.visitLeaf(this);
  }

  @Override
  public final String toString(String field) {
    return toLucene().toString(field);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof DeferredQuery deferred
        && sameClassAs(deferred)
        && identity().equals(deferred.identity());
  }

  @Override
  public final int hashCode() {
    return 31 * classHash() + identity().hashCode();
  }
}
