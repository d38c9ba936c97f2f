package io.nut.core.search;

import static java.util.Objects.requireNonNull;

import io.nut.core.document.Value;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document's place in an order.
 *
 * @param position the log row that holds the document, or 0 for the generation's table
 * @param keys its value for each sort key; null where it has none
 */
public record Match(String id, long position, List<@Nullable Value> keys) {
  /** Scores are never negative, so their bits sort as they do. */
  public static Value scoreKey(float score) {
    return new Value.Numeric(Float.floatToIntBits(score));
  }

  public static float scoreOf(@Nullable Value key) {
    return Float.intBitsToFloat((int) ((Value.Numeric) requireNonNull(key)).bits());
  }

  /** The total order of a sort. It ends in the id, so sharding cannot affect it. */
  public static Comparator<Match> order(List<SortKey> sort) {
    return (left, right) -> {
      for (int i = 0; i < sort.size(); i++) {
        int order = sort.get(i).compare(left.keys.get(i), right.keys.get(i));
        if (order != 0) {
          return order;
        }
      }
      return Value.Text.compare(left.id, right.id);
    };
  }
}
