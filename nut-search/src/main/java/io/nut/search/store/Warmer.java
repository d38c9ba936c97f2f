package io.nut.search.store;

import com.google.common.base.Ascii;
import com.google.common.base.Stopwatch;
import io.nut.core.Limits;
import io.nut.core.cluster.Generation;
import io.nut.core.query.Query;
import io.nut.core.query.WeightedField;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Schema;
import io.nut.core.search.FacetRequest;
import io.nut.core.search.Selection;
import io.nut.core.search.ShardRequest;
import io.nut.core.search.SortKey;
import io.nut.lucene.search.GenerationSearcher;
import io.nut.lucene.search.ShardSet;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Runs searches of the common kinds on new shards, so that users' first ones do not pay for loading
 * classes, mapping pages and decoding facet values.
 */
final class Warmer {
  private static final int TERMS_PER_FIELD = 24;
  private static final Duration BUDGET = Duration.ofMillis(500);

  private Warmer() {}

  static void warm(GenerationSearcher searcher, Generation generation, ShardSet set)
      throws IOException {
    List<Integer> shards = set.shards().stream().sorted().toList();
    Stopwatch spent = Stopwatch.createStarted();
    for (Selection selection : selections(set, generation.schema(), shards.getLast())) {
      if (spent.elapsed().compareTo(BUDGET) < 0) {
        searcher.search(
            new ShardRequest(generation.id(), generation.logPosition(), shards, selection, 0),
            null);
      }
    }
  }

  private static List<Selection> selections(ShardSet set, Schema schema, int shard)
      throws IOException {
    List<Query> queries = new ArrayList<>();
    for (String field : schema.textFields()) {
      List<String> terms = set.sampleTerms(shard, field, TERMS_PER_FIELD);
      for (int i = 0; i < terms.size(); i++) {
        String pair = terms.get(i) + " " + terms.get((i + terms.size() / 2) % terms.size());
        queries.add(
            switch (i % 4) {
              case 0 -> new Query.Phrase(field, pair, 0);
              case 1 -> new Query.Prefix(field, Ascii.truncate(terms.get(i), 8, ""));
              default ->
                  new Query.Words(
                      List.of(new WeightedField(field, 1)),
                      pair,
                      i % 4 == 2 ? Set.of(Query.Mode.ALL_WORDS) : Set.of());
            });
      }
    }
    List<Selection> selections = new ArrayList<>();
    Query any = queries.isEmpty() ? Query.ALL : queries.getLast();
    schema
        .fields()
        .forEach((field, spec) -> {
          if (spec.type() != FieldType.TEXT) {
            List<Query> filters =
                spec.type().isNumeric()
                    ? List.of(new Query.NumericRange(field, 1, Long.MAX_VALUE))
                    : List.of();
            List<FacetRequest> facets =
                spec.type() == FieldType.KEYWORD ? List.of(FacetRequest.byValue(field)) : List.of();
            selections.add(
                new Selection(
                    any,
                    filters,
                    List.of(new SortKey(field, true)),
                    null,
                    10,
                    Limits.EXACT_TOTAL,
                    facets));
          }
        });
    queries.forEach(query ->
        selections.add(
            new Selection(
                query, List.of(), SortKey.RELEVANCE, null, 10, Limits.EXACT_TOTAL, List.of())));
    return selections;
  }
}
