package io.nut.lucene.search;

import io.nut.lucene.bitmap.DeferredQuery;
import org.apache.lucene.search.Query;

/** Hides any query from Lucene's rewriting of the operators around it. */
final class OpaqueQuery extends DeferredQuery {
  private final Query inner;

  OpaqueQuery(Query inner) {
    this.inner = inner;
  }

  @Override
  protected Object identity() {
    return inner;
  }

  @Override
  protected Query toLucene() {
    return inner;
  }
}
