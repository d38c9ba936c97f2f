package io.nut.client.internal;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Ordering;
import com.google.common.hash.HashCode;
import io.nut.client.FacetCount;
import io.nut.client.Hit;
import io.nut.client.Results;
import io.nut.client.Total;
import io.nut.core.document.Value;
import io.nut.core.schema.FieldType;
import io.nut.core.search.Findings;
import io.nut.core.search.Match;
import io.nut.core.search.Selection;
import io.nut.core.search.SortKey;
import io.nut.core.wire.SearchCodec;
import io.nut.core.wire.WireInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An answer before its documents are fetched, which is what the cache holds.
 *
 * @param findings cut to the page's hits and to each facet's commonest values, in order
 * @param more whether another page follows
 */
record Page(
    Findings findings,
    long position,
    boolean more,
    int level,
    List<Integer> missingShards,
    boolean cached) {
  private static final Comparator<Map.Entry<Value, Long>> COMMONEST =
      Map.Entry.<Value, Long>comparingByValue()
          .reversed()
          .thenComparing(Map.Entry.comparingByKey());

  static Page cut(
      Findings merged, Plan plan, long position, int level, List<Integer> missingShards) {
    List<Match> matches = merged.matches();
    int end = Math.min(matches.size(), plan.offset() + plan.limit());
    List<Map<Value, Long>> facets = new ArrayList<>();
    for (Map<Value, Long> counts : merged.facets()) {
      facets.add(
          ImmutableMap.copyOf(
              Ordering.from(COMMONEST).leastOf(counts.entrySet(), plan.facetSize())));
    }
    Findings page =
        new Findings(matches.subList(Math.min(end, plan.offset()), end), merged.count(), facets);
    return new Page(page, position, matches.size() > end, level, missingShards, false);
  }

  /** The key is stored too, so that a mix-up in the cache is a miss and not another's page. */
  byte[] toBytes(HashCode key) {
    return Checksummed.write(out ->
        SearchCodec.writeFindings(
            out.signed(key.asLong()).unsigned(position).flag(more).unsigned(level), findings));
  }

  static Optional<Page> fromBytes(byte[] bytes, HashCode key) {
    return Checksummed.read(
        bytes,
        in -> {
          if (in.signed() != key.asLong()) {
            throw WireInput.malformed("it is another search's page");
          }
          long position = in.unsigned();
          boolean more = in.flag();
          int level = in.natural();
          return new Page(SearchCodec.readFindings(in), position, more, level, List.of(), true);
        });
  }

  Results<byte[]> withDocuments(List<byte[]> documents, Plan plan) {
    Selection selection = plan.selection();
    int scoreKey = Iterables.indexOf(selection.sort(), SortKey::isScore);
    List<Hit<byte[]>> hits = new ArrayList<>(documents.size());
    for (Match match : findings.matches()) {
      float score = scoreKey < 0 ? Float.NaN : Match.scoreOf(match.keys().get(scoreKey));
      hits.add(new Hit<>(match.id(), score, documents.get(hits.size())));
    }
    Map<String, List<FacetCount>> facets = new LinkedHashMap<>();
    for (String field : selection.facets()) {
      FieldType type = plan.generation().schema().type(field);
      facets.put(
          field,
          findings.facets().get(facets.size()).entrySet().stream()
              .map(count -> new FacetCount(count.getKey().toJava(type), count.getValue()))
              .toList());
    }
    boolean counted =
        selection.countUpTo() == Selection.COUNT_ALL || findings.count() <= selection.countUpTo();
    Total total =
        new Total(
            counted ? findings.count() : selection.countUpTo(), counted && missingShards.isEmpty());
    Optional<String> next =
        more
            ? Optional.of(
                Cursor.after(Iterables.getLast(findings.matches()), plan, position, level).toText())
            : Optional.empty();
    return new Results<>(
        hits,
        total,
        Collections.unmodifiableMap(facets),
        next,
        plan.generation().id().number(),
        position,
        level,
        cached,
        missingShards);
  }
}
