package io.nut.core.search;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What some shards hold for a {@link Selection}.
 *
 * @param matches the first matches, in order
 * @param count the number of matches if it is within the selection's {@code countUpTo}, and
 *     otherwise any number above that
 * @param facets for each facet, the count of every group that some match is in
 */
public record Findings(List<Match> matches, long count, List<Counts> facets) implements Answer {
  public static Findings none(Selection selection) {
    return new Findings(List.of(), 0, Collections.nCopies(selection.facets().size(), Counts.NONE));
  }

  /** The findings of all the shards of {@code parts}, no two of which share a shard. */
  public static Findings merge(List<Findings> parts, Selection selection) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    List<Match> matches = new ArrayList<>();
    long count = 0;
    for (Findings part : parts) {
      matches.addAll(part.matches);
      count += part.count;
    }
    matches.sort(Match.order(selection.sort()));
    return new Findings(
        matches.subList(0, Math.min(matches.size(), selection.hits())),
        count,
        sumFacets(parts, selection.facets().size()));
  }

  public static List<Counts> sumFacets(List<Findings> parts, int facets) {
    List<Counts> sums = new ArrayList<>(facets);
    for (int i = 0; i < facets; i++) {
      int facet = i;
      sums.add(Counts.sum(Lists.transform(parts, part -> part.facets.get(facet))));
    }
    return sums;
  }
}
