package io.nut.client;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.nut.core.Limits;
import io.nut.core.NutException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A count of a search's matches by one field. Immutable: each method returns a changed copy.
 *
 * @param name its key in {@link Results#facets}; by default, the field
 * @param arguments a range facet's edges, or a histogram's interval
 * @param size how many values it lists; 0 for the search's {@link Search#facetSize}
 * @param ignoresOwnFilters see {@link #multiSelect}
 */
public record Facet(
    String name,
    String field,
    Kind kind,
    List<Object> arguments,
    int size,
    boolean ignoresOwnFilters) {
  private static final Pattern LAST_OPTION =
      Pattern.compile("(?is)(.*\\S) +(multi|stats|(?:size|ranges|by|as)=[^ ]*)");

  /** What is counted. */
  public enum Kind {
    VALUES,
    RANGES,
    HISTOGRAM,
    STATS
  }

  public Facet {
    arguments = List.copyOf(arguments);
    if (size < 0 || size > Limits.FACET_SIZE || arguments.size() >= Limits.FACET_SIZE) {
      throw NutException.invalidRequest(
          "a facet may list from 1 to %,d values".formatted(Limits.FACET_SIZE));
    }
  }

  /** The commonest values, and of equally common ones the lowest. */
  public static Facet of(String field) {
    return new Facet(field, field, Kind.VALUES, List.of(), 0, false);
  }

  /**
   * The ranges before, between and after rising numbers or dates, each as a {@link Range}. An edge
   * belongs to the range that it starts, and empty ranges are listed too.
   */
  public static Facet ranges(String field, Object... edges) {
    return of(field).withKind(Kind.RANGES, List.of(edges));
  }

  /**
   * Equal steps, in order, each under its first value. Empty ones are left out.
   *
   * @param interval a number or, for dates, minute, hour, day, week, month, quarter or year (in
   *     UTC)
   */
  public static Facet histogram(String field, Object interval) {
    return of(field).withKind(Kind.HISTOGRAM, List.of(interval));
  }

  /** The lowest and highest value, in {@link Results#stats}. */
  public static Facet stats(String field) {
    return of(field).withKind(Kind.STATS, List.of());
  }

  /**
   * Reads a field and its options, as in {@code genres size=20 multi} or {@code year by=10
   * as=decades}.
   */
  public static Facet parse(String text) {
    Deque<String> options = new ArrayDeque<>();
    String field = text.strip();
    for (Matcher last = LAST_OPTION.matcher(field);
        options.size() < 8 && last.matches();
        last = LAST_OPTION.matcher(field)) {
      options.push(last.group(2));
      field = last.group(1);
    }
    Facet facet = of(field);
    for (String option : options) {
      String value = option.substring(option.indexOf('=') + 1);
      facet =
          switch (Ascii.toLowerCase(option).replaceFirst("=.*", "")) {
            case "multi" -> facet.multiSelect();
            case "stats" -> facet.withKind(Kind.STATS, List.of());
            case "ranges" ->
                facet.withKind(Kind.RANGES, List.copyOf(Splitter.on(',').splitToList(value)));
            case "by" -> facet.withKind(Kind.HISTOGRAM, List.of(value));
            case "as" -> facet.named(value);
            default -> facet.size(requireNonNullElse(Ints.tryParse(value), 0));
          };
    }
    return facet;
  }

  public Facet size(int values) {
    return new Facet(name, field, kind, arguments, values == 0 ? -1 : values, ignoresOwnFilters);
  }

  /**
   * Counts without the filters that are on this field alone, so that a list of check boxes still
   * shows what ticking another would add.
   */
  public Facet multiSelect() {
    return new Facet(name, field, kind, arguments, size, true);
  }

  /** For a second facet on one field. */
  public Facet named(String key) {
    return new Facet(key, field, kind, arguments, size, ignoresOwnFilters);
  }

  private Facet withKind(Kind other, List<Object> with) {
    if (kind != Kind.VALUES) {
      throw NutException.invalidRequest(
          "facet: give one of ranges=, by= and stats, and repeat the facet for another");
    }
    return new Facet(name, field, other, with, size, ignoresOwnFilters);
  }

  /** From a value up to but not including another. A null end is open. */
  public record Range(@Nullable Object from, @Nullable Object to) {}

  /** Of the {@code count} matches that have a value; with none, the two ends are null. */
  public record Stats(@Nullable Object min, @Nullable Object max, long count) {}
}
