package io.nut.client;

/**
 * How many matches have a value: a String, Long, Double, Boolean or Instant, by the field's type,
 * or a {@link Facet.Range} of those.
 */
public record FacetCount(Object value, long count) {}
