package io.nut.core.search;

import io.nut.core.document.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What some shards hold for a {@link Selection}.
 *
 * @param matches the first matches, in order
 * @param count the number of matches if it is within the selection's {@code countUpTo}, and
 *     otherwise any number above that
 * @param facets for each facet field, the count of every value that some match has
 */
public record Findings(List<Match> matches, long count, List<Map<Value, Long>> facets) {
  public static Findings none(Selection selection) {
    return new Findings(List.of(), 0, Collections.nCopies(selection.facets().size(), Map.of()));
  }

  /** The findings of all the shards of {@code parts}, no two of which share a shard. */
  public static Findings merge(List<Findings> parts, Selection selection) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    List<Match> matches = new ArrayList<>();
    long count = 0;
    List<Map<Value, Long>> facets = new ArrayList<>();
    selection.facets().forEach(field -> facets.add(new HashMap<>()));
    for (Findings part : parts) {
      matches.addAll(part.matches);
      count += part.count;
      for (int i = 0; i < facets.size(); i++) {
        Map<Value, Long> counts = facets.get(i);
        part.facets.get(i).forEach((value, found) -> counts.merge(value, found, Long::sum));
      }
    }
    matches.sort(Match.order(selection.sort()));
    return new Findings(
        matches.subList(0, Math.min(matches.size(), selection.hits())), count, facets);
  }
}
