package io.nut.lucene.search;

import io.nut.core.query.Query;
import io.nut.core.schema.Schema;
import io.nut.core.search.Selection;
import java.util.List;

/** Bounds the work of a search from above, before any of it is done. */
final class SearchCost {
  /** Postings that can be read in a few milliseconds. */
  private static final double QUICK_POSTINGS = 3_000_000;

  private static final int TIER_PASSES = 10;
  private static final int QUICK_HITS = 200;
  private static final int QUICK_CLAUSES = 64;
  private static final int SHORTEST_QUICK_PREFIX = 3;
  private static final double UNBOUNDED = Double.POSITIVE_INFINITY;

  private SearchCost() {}

  /** Whether the search is short even if every document matches every clause. */
  static boolean isQuick(Selection selection, Schema schema, List<Shard> shards) {
    double passes = passes(selection.query()) + passes(selection.filters());
    for (String facet : selection.facets()) {
      boolean few =
          !schema.type(facet).isNumeric()
              && shards.stream().noneMatch(shard -> shard.fewValuesOf(facet).isEmpty());
      passes += few ? 1 : UNBOUNDED;
    }
    long documents = 0;
    boolean tiered = SortedCollector.usesTiers(selection, schema);
    for (Shard shard : shards) {
      documents += shard.reader().maxDoc();
      // The first search in an order has to read the whole field.
      passes += tiered && !shard.hasTiersOf(selection.sort().getFirst()) ? TIER_PASSES : 0;
    }
    return selection.hits() <= QUICK_HITS
        && passes <= QUICK_CLAUSES
        && passes * documents <= QUICK_POSTINGS;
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
      case Query.Words words -> words.fields().size() * terms(words.text());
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
