package io.nut.core.search;

import java.util.List;

/**
 * One count of a search's matches by a field. A match with several values in a group counts once.
 *
 * @param ignoredFilters the places, among the search's filters, of those that this facet does
 *     without
 */
public record FacetRequest(String field, Grouping grouping, List<Integer> ignoredFilters) {
  public static FacetRequest byValue(String field) {
    return new FacetRequest(field, new Grouping.Values(), List.of());
  }
}
