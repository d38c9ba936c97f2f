package io.nut.client;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One page of a search.
 *
 * @param facets for each facet field, its commonest values, and of equally common ones the lowest
 * @param next the cursor for {@link Search#after}; empty on the last page
 * @param position the last write that the answer holds, by its place in the index's log
 * @param level the last level that was searched
 * @param cached whether the page of ids came from the cache
 * @param missingShards those that did not answer; always empty without {@link Search#allowPartial}
 */
public record Results<T>(
    List<Hit<T>> hits,
    Total total,
    Map<String, List<FacetCount>> facets,
    Optional<String> next,
    long generation,
    long position,
    int level,
    boolean cached,
    List<Integer> missingShards) {

  public List<T> docs() {
    return hits.stream().map(Hit::doc).toList();
  }

  public boolean partial() {
    return !missingShards.isEmpty();
  }
}
