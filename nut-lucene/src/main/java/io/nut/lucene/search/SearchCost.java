package io.nut.lucene.search;

import io.nut.core.query.Query;
import io.nut.core.schema.Schema;
import io.nut.core.search.FacetRequest;
import io.nut.core.search.Selection;
import java.util.List;

/** Bounds the work of a search from above, before any of it is done. */
final class SearchCost {
  /** Postings that can be read in a few milliseconds. */
  private static final double QUICK_POSTINGS = 3_000_000;

  private static final int TIER_PASSES = 10;
  private static final int NUMBER_FACET_PASSES = 30;
  private static final int MANY_VALUES_PASSES = 100;
  private static final int FIELD_BOOST_PASSES = 20;
  private static final int QUICK_HITS = 200;
  private static final int QUICK_CLAUSES = 64;
  private static final int SHORTEST_QUICK_PREFIX = 3;
  private static final double UNBOUNDED = Double.POSITIVE_INFINITY;

  private SearchCost() {}

  /** Whether the search is short even if every document matches every clause. */
  static boolean isQuick(Selection selection, Schema schema, List<Leaf> leaves) {
    double passes =
        passes(selection.query()) + passes(selection.filters()) + selection.facets().size();
    boolean tiered = SortedCollector.usesTiers(selection.uncounted(), schema);
    double postings = 0;
    for (Leaf leaf : leaves) {
      Segment segment = leaf.segment();
      // The first search in an order has to read the whole field.
      double more = tiered && !segment.hasTiersOf(selection.sort().getFirst()) ? TIER_PASSES : 0;
      for (FacetRequest facet : selection.facets()) {
        more += facet.ignoredFilters().isEmpty() ? 0 : passes;
        more +=
            schema.type(facet.field()).isNumeric()
                ? NUMBER_FACET_PASSES
                : segment.fewValuesOf(facet.field()).isEmpty() ? MANY_VALUES_PASSES : 0;
      }
      postings += (passes + more) * leaf.reader().maxDoc();
    }
    return selection.hits() <= QUICK_HITS && passes <= QUICK_CLAUSES && postings <= QUICK_POSTINGS;
  }

  private static double passes(List<Query> queries) {
    double passes = 0;
    for (Query query : queries) {
      passes += passes(query);
    }
    return passes;
  }

  private static double passes(Query query) {
    return switch (query) {
      case Query.Words words ->
          words.modes().stream().allMatch(Query.Mode.ALL_WORDS::equals)
              ? words.fields().size() * terms(words.text())
              : UNBOUNDED;
      case Query.ByField byField -> FIELD_BOOST_PASSES + passes(byField.query());
      case Query.Phrase phrase -> 3 * terms(phrase.text());
      case Query.Bool bool -> passes(bool.must()) + passes(bool.should()) + passes(bool.mustNot());
      case Query.Boost boost -> passes(boost.query());
      case Query.OneOf oneOf -> 1 + oneOf.values().size() / 16.0;
      case Query.Prefix prefix -> prefix.prefix().length() < SHORTEST_QUICK_PREFIX ? UNBOUNDED : 4;
      case Query.All all -> 1;
      case Query.Exists exists -> 1;
      case Query.NumericRange range -> 1;
      case Query.TextRange range -> UNBOUNDED;
      case Query.Wildcard wildcard -> UNBOUNDED;
      case Query.Regex regex -> UNBOUNDED;
      case Query.Fuzzy fuzzy -> UNBOUNDED;
    };
  }

  /** Any character but an ASCII letter or digit may start a term. */
  private static double terms(String text) {
    int terms = 1;
    for (int i = 0; i < text.length(); i++) {
      terms += text.charAt(i) < 128 && Character.isLetterOrDigit(text.charAt(i)) ? 0 : 1;
    }
    return terms;
  }
}
