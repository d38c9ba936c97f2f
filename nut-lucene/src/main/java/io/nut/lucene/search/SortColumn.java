package io.nut.lucene.search;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nut.core.document.Value;
import io.nut.core.schema.Schema;
import io.nut.core.search.Match;
import io.nut.core.search.SortKey;
import java.io.IOException;
import java.util.function.Function;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.search.FieldComparator;
import org.apache.lucene.search.FieldComparatorSource;
import org.apache.lucene.search.Pruning;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.SortedNumericSelector;
import org.apache.lucene.search.SortedNumericSortField;
import org.apache.lucene.search.SortedSetSelector;
import org.apache.lucene.search.SortedSetSortField;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOFunction;
import org.jspecify.annotations.Nullable;

/** How Lucene sorts by one key, and how its sort values and Nut's convert. */
record SortColumn(
    SortField field,
    Function<@Nullable Object, @Nullable Value> fromLucene,
    Function<@Nullable Value, @Nullable Object> toLucene) {

  static SortColumn of(SortKey key, Schema schema, IndexReader shards, @Nullable Value cursor)
      throws IOException {
    if (key.isScore()) {
      return new SortColumn(
          new SortField(null, SortField.Type.SCORE, !key.descending()),
          score -> Match.scoreKey((Float) requireNonNull(score)),
          Match::scoreOf);
    }
    if (key.field().equals(Schema.ID_FIELD)) {
      return id(key.descending());
    }
    return schema.type(key.field()).isNumeric() ? number(key, shards, cursor) : keyword(key);
  }

  static SortColumn id(boolean descending) {
    return byValue(
        new SortKey(Schema.ID_FIELD, descending),
        shard -> {
          BinaryDocValues ids = DocValues.getBinary(shard, Schema.ID_FIELD);
          return doc ->
              ids.advanceExact(doc) ? new Value.Text(ids.binaryValue().utf8ToString()) : null;
        });
  }

  private static SortColumn keyword(SortKey key) {
    boolean descending = key.descending();
    return new SortColumn(
        new SortedSetSortField(
            key.field(),
            descending,
            descending ? SortedSetSelector.Type.MAX : SortedSetSelector.Type.MIN,
            descending ? SortField.STRING_FIRST : SortField.STRING_LAST),
        bytes -> bytes == null ? null : new Value.Text(((BytesRef) bytes).utf8ToString()),
        value -> value == null ? null : new BytesRef(((Value.Text) value).text()));
  }

  /** Lucene stands an extreme number in for a missing one, unless a document really has that. */
  private static SortColumn number(SortKey key, IndexReader shards, @Nullable Value cursor)
      throws IOException {
    boolean descending = key.descending();
    Value.Numeric missing = new Value.Numeric(descending ? Long.MIN_VALUE : Long.MAX_VALUE);
    byte[] extreme =
        descending
            ? PointValues.getMinPackedValue(shards, key.field())
            : PointValues.getMaxPackedValue(shards, key.field());
    if (missing.equals(cursor)
        || (extreme != null && LongPoint.decodeDimension(extreme, 0) == missing.bits())) {
      return byValue(
          key,
          shard -> {
            NumericDocValues numbers = numbersOf(shard, key);
            return doc -> numbers.advanceExact(doc) ? new Value.Numeric(numbers.longValue()) : null;
          });
    }
    return new SortColumn(
        new SortedNumericSortField(
            key.field(), SortField.Type.LONG, descending, selectorOf(key), missing.bits()),
        number ->
            number instanceof Long bits && bits != missing.bits() ? new Value.Numeric(bits) : null,
        value -> ((Value.Numeric) requireNonNullElse(value, missing)).bits());
  }

  /** Each document's number that counts in this order. */
  static NumericDocValues numbersOf(LeafReader shard, SortKey key) throws IOException {
    return SortedNumericSelector.wrap(
        DocValues.getSortedNumeric(shard, key.field()), selectorOf(key), SortField.Type.LONG);
  }

  private static SortedNumericSelector.Type selectorOf(SortKey key) {
    return key.descending() ? SortedNumericSelector.Type.MAX : SortedNumericSelector.Type.MIN;
  }

  private static SortColumn byValue(
      SortKey key, IOFunction<LeafReader, ValueComparator.Column> columns) {
    FieldComparatorSource source =
        new FieldComparatorSource() {
          @Override
          public FieldComparator<?> newComparator(
              String field, int slots, Pruning pruning, boolean reversed) {
            return new ValueComparator(key, slots, columns);
          }
        };
    return new SortColumn(
        new SortField(key.field(), source), value -> (Value) value, value -> value);
  }
}
