package io.nut.lucene.bitmap;

import io.nut.core.query.Query.NumericRange;
import org.apache.lucene.document.LongField;
import org.apache.lucene.search.Query;

/** A range of a {@link LongField} whose ends are not crossed. */
public final class NumberRangeQuery extends DeferredQuery {
  private final NumericRange range;

  public NumberRangeQuery(NumericRange range) {
    this.range = range;
  }

  NumericRange range() {
    return range;
  }

  @Override
  protected Object identity() {
    return range;
  }

  @Override
  protected Query toLucene() {
    return LongField.newRangeQuery(range.field(), range.min(), range.max());
  }
}
