package io.nut.client;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition that hits must meet, and that does not affect their scores. Values are strings,
 * numbers, booleans, enums or {@code java.time} dates, and are never read as syntax. A {@code
 * LocalDate} stands for its whole day in UTC.
 */
public sealed interface Filter {
  /**
   * The field has one of the values. A text field has it as a phrase, unless it is also a keyword.
   */
  record In(String field, List<Object> values) implements Filter {}

  /** A null end is open. */
  record Range(
      String field,
      @Nullable Object from,
      boolean includesFrom,
      @Nullable Object to,
      boolean includesTo)
      implements Filter {}

  record Exists(String field) implements Filter {}

  record Not(Filter filter) implements Filter {}

  record AnyOf(List<Filter> filters) implements Filter {}

  record AllOf(List<Filter> filters) implements Filter {}

  record Syntax(String text) implements Filter {}

  static Filter eq(String field, Object value) {
    return new In(field, List.of(value));
  }

  /** With no values, nothing matches. */
  static Filter in(String field, Collection<?> values) {
    return new In(field, List.copyOf(values));
  }

  /** Both ends are included. */
  static Filter between(String field, Object from, Object to) {
    return new Range(field, from, true, to, true);
  }

  static Filter atLeast(String field, Object from) {
    return new Range(field, from, true, null, true);
  }

  static Filter atMost(String field, Object to) {
    return new Range(field, null, true, to, true);
  }

  static Filter above(String field, Object from) {
    return new Range(field, from, false, null, true);
  }

  static Filter below(String field, Object to) {
    return new Range(field, null, true, to, false);
  }

  static Filter exists(String field) {
    return new Exists(field);
  }

  static Filter not(Filter filter) {
    return new Not(filter);
  }

  static Filter anyOf(Filter... filters) {
    return new AnyOf(List.of(filters));
  }

  static Filter allOf(Filter... filters) {
    return new AllOf(List.of(filters));
  }

  /** Lucene syntax, such as {@code year:[1960 TO 1990]}. Do not paste users' text into it. */
  static Filter syntax(String text) {
    return new Syntax(text);
  }
}
