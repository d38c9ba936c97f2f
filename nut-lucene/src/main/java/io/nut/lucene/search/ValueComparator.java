package io.nut.lucene.search;

import io.nut.core.document.Value;
import io.nut.core.search.SortKey;
import java.io.IOException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.SimpleFieldComparator;
import org.apache.lucene.util.IOFunction;
import org.jspecify.annotations.Nullable;

/** Makes Lucene compare by {@link SortKey#compare}. It skips nothing, so it is for tie-breaks. */
final class ValueComparator extends SimpleFieldComparator<@Nullable Value> {
  /** A shard's values, asked for in document order. */
  interface Column {
    @Nullable Value valueOf(int doc) throws IOException;
  }

  private final SortKey key;
  private final IOFunction<LeafReader, Column> columns;
  private final @Nullable Value[] slots;
  private Column column = doc -> null;
  private @Nullable Value bottom;
  private @Nullable Value top;

  ValueComparator(SortKey key, int slots, IOFunction<LeafReader, Column> columns) {
    this.key = key;
    this.slots = new @Nullable Value[slots];
    this.columns = columns;
  }

  @Override
  protected void doSetNextReader(LeafReaderContext shard) throws IOException {
    column = columns.apply(shard.reader());
  }

  @Override
  public int compareValues(@Nullable Value first, @Nullable Value second) {
    return key.compare(first, second);
  }

  @Override
  public int compare(int first, int second) {
    return key.compare(slots[first], slots[second]);
  }

  @Override
  public void setTopValue(@Nullable Value value) {
    top = value;
  }

  @Override
  public int compareTop(int doc) throws IOException {
    return key.compare(top, column.valueOf(doc));
  }

  @Override
  public void setBottom(int slot) {
    bottom = slots[slot];
  }

  @Override
  public int compareBottom(int doc) throws IOException {
    return key.compare(bottom, column.valueOf(doc));
  }

  @Override
  public void copy(int slot, int doc) throws IOException {
    slots[slot] = column.valueOf(doc);
  }

  @Override
  public @Nullable Value value(int slot) {
    return slots[slot];
  }
}
