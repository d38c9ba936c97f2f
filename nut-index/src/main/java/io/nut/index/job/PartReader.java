package io.nut.index.job;

import io.nut.core.document.Value;
import io.nut.core.log.Change;
import io.nut.core.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a part's documents and deletions in order. */
public interface PartReader extends Closeable {
  /**
   * {@code levelValue} is the indexed value of the level field, or the lowest long if it has none.
   */
  record Entry(Change change, long levelValue) {
    public static Entry of(Change change, Map<String, List<Value>> values, Schema schema) {
      List<Value> value = schema.levels() == null ? null : values.get(schema.levels().field());
      return new Entry(
          change, value == null ? Long.MIN_VALUE : ((Value.Numeric) value.getFirst()).bits());
    }
  }

  /** Null at the end. */
  @Nullable Entry next() throws IOException;

  /** About what fraction has been read. */
  double progress();
}
