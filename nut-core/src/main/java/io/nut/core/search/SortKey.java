package io.nut.core.search;

import io.nut.core.document.Value;
import io.nut.core.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of an order. Missing values come last in either direction. Of a list of values, the
 * lowest counts when ascending and the highest when descending.
 *
 * @param field as {@link Schema#resolve} gives it, or {@link #SCORE}
 */
public record SortKey(String field, boolean descending) {
  /** Stands for the score. No user's field can have this name. */
  public static final String SCORE = "\0score";

  public static final List<SortKey> RELEVANCE = List.of(new SortKey(SCORE, true));

  public static final List<SortKey> BY_ID = List.of(new SortKey(Schema.ID_FIELD, false));

  public boolean isScore() {
    return field.equals(SCORE);
  }

  public int compare(@Nullable Value left, @Nullable Value right) {
    if (left == null || right == null) {
      return Boolean.compare(left == null, right == null);
    }
    return descending ? right.compareTo(left) : left.compareTo(right);
  }
}
