package io.nut.lucene.search;

import io.nut.core.document.Numbers;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Schema;
import io.nut.core.search.SortKey;
import java.io.IOException;
import java.util.Objects;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.search.DoubleValues;
import org.apache.lucene.search.DoubleValuesSource;
import org.apache.lucene.search.IndexSearcher;
import org.jspecify.annotations.Nullable;

/** The factor of {@link io.nut.core.query.Query.ByField}. Of a list, the highest value counts. */
final class FieldBoost extends DoubleValuesSource {
  private final String field;
  private final boolean fractional;
  private final float weight;

  FieldBoost(String field, Schema schema, float weight) {
    this.field = field;
    this.fractional = schema.type(field) == FieldType.DOUBLE;
    this.weight = weight;
  }

  @Override
  public DoubleValues getValues(LeafReaderContext leaf, @Nullable DoubleValues scores)
      throws IOException {
    NumericDocValues numbers = SortColumn.numbersOf(leaf.reader(), new SortKey(field, true));
    return new DoubleValues() {
      private double value;

      @Override
      public boolean advanceExact(int doc) throws IOException {
        value = numberOf(numbers.advanceExact(doc) ? numbers.longValue() : 0);
        return true;
      }

      @Override
      public double doubleValue() {
        return factorOf(value);
      }
    };
  }

  /** No document of the segment has a higher factor. */
  double highestIn(LeafReader segment) throws IOException {
    byte[] top = PointValues.getMaxPackedValue(segment, field);
    return top == null ? 1 : Math.max(1, factorOf(numberOf(LongPoint.decodeDimension(top, 0))));
  }

  private double numberOf(long bits) {
    return fractional ? Numbers.fromSortableBits(bits) : (double) bits;
  }

  /** Strict, so that copies on unlike machines agree to the last bit. */
  private double factorOf(double value) {
    double factor = StrictMath.log10(10 + Math.max(0, value));
    return weight == 1 ? factor : StrictMath.pow(factor, weight);
  }

  @Override
  public boolean needsScores() {
    return false;
  }

  @Override
  public DoubleValuesSource rewrite(IndexSearcher searcher) {
    return this;
  }

  @Override
  public boolean isCacheable(LeafReaderContext leaf) {
    return false;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldBoost boost && field.equals(boost.field) && weight == boost.weight;
  }

  @Override
  public int hashCode() {
    return Objects.hash(field, weight);
  }

  @Override
  public String toString() {
    return "log10(10 + " + field + ")^" + weight;
  }
}
