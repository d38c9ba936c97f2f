package io.nut.core.search;

import com.google.common.base.Ascii;
import com.google.common.math.LongMath;
import io.nut.core.document.Numbers;
import io.nut.core.schema.FieldType;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;

/**
 * How a facet groups its field's values. Each group has a key, and keys sort as their groups do.
 */
public sealed interface Grouping {

  /** The key of an indexed number's group. */
  default long keyOf(long bits, FieldType type) {
    return bits;
  }

  /** Each value is a group. */
  record Values() implements Grouping {}

  /**
   * Only the lowest value, with the number of matches that have any, and the highest, with none.
   */
  record Extremes() implements Grouping {}

  /** The key is how many of the rising edges a value has reached. */
  record Ranges(List<Long> edges) implements Grouping {
    @Override
    public long keyOf(long bits, FieldType type) {
      int found = Collections.binarySearch(edges, bits);
      return found >= 0 ? found + 1 : -found - 1;
    }
  }

  /** The key counts steps from zero. The width is a fraction, so that 0.3 starts a step of 0.1. */
  record Steps(long numerator, long denominator) implements Grouping {
    @Override
    public long keyOf(long bits, FieldType type) {
      if (type != FieldType.DOUBLE) {
        return Math.floorDiv(bits, numerator);
      }
      double value = Numbers.fromSortableBits(bits);
      long nearest = Math.round(value * denominator / numerator);
      return startOf(nearest) <= value ? nearest : LongMath.saturatedSubtract(nearest, 1);
    }

    public double startOf(long key) {
      return (double) key * numerator / denominator;
    }
  }

  /**
   * Periods of the calendar in UTC. The key is a period's first millisecond, and weeks start on
   * Monday.
   */
  enum Calendar implements Grouping {
    MINUTE,
    HOUR,
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR;

    private static final long MINUTE_MILLIS = 60_000;
    private static final long HOUR_MILLIS = 60 * MINUTE_MILLIS;
    private static final long DAY_MILLIS = 24 * HOUR_MILLIS;

    @Override
    public long keyOf(long millis, FieldType type) {
      if (this == MINUTE || this == HOUR) {
        return millis - Math.floorMod(millis, this == MINUTE ? MINUTE_MILLIS : HOUR_MILLIS);
      }
      LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(millis, DAY_MILLIS));
      LocalDate first =
          switch (this) {
            case WEEK -> day.with(DayOfWeek.MONDAY);
            case MONTH -> day.withDayOfMonth(1);
            case QUARTER -> LocalDate.of(day.getYear(), day.getMonth().firstMonthOfQuarter(), 1);
            case YEAR -> day.withDayOfYear(1);
            default -> day;
          };
      return first.toEpochDay() * DAY_MILLIS;
    }

    public String label() {
      return Ascii.toLowerCase(name());
    }
  }
}
