package io.nut.lucene.search;

import java.io.IOException;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Hides a query from Lucene's rewriting of the operators around it. A range that happens to match
 * all or none of some shards would be folded away there, the scores around it would be added in
 * another order, and their last bit would depend on which shards a server was asked for.
 */
final class OpaqueQuery extends Query {
  private final Query inner;

  OpaqueQuery(Query inner) {
    this.inner = inner;
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode mode, float boost)
      throws IOException {
    return searcher.rewrite(inner).createWeight(searcher, mode, boost);
  }

  @Override
  public void visit(QueryVisitor visitor) {
    visitor.visitLeaf(this);
  }

  @Override
  public String toString(String field) {
    return inner.toString(field);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OpaqueQuery opaque && inner.equals(opaque.inner);
  }

  @Override
  public int hashCode() {
    return 31 * classHash() + inner.hashCode();
  }
}
