package io.nut.client;

/**
 * How many matches have a value: a String, Long, Double, Boolean or Instant, by the field's type.
 */
public record FacetCount(Object value, long count) {}
