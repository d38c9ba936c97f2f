package io.nut.core.query;

import io.nut.core.document.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to match. Field names are those of {@link Schema#resolve}, and values have their types. */
public sealed interface Query {
  Query ALL = new All();

  /** Every document. */
  record All() implements Query {}

  /** Plain words, analyzed for each field. With {@code all}, each word must be in some field. */
  record Words(List<WeightedField> fields, String text, boolean all) implements Query {}

  /** Words in order, up to {@code slop} moves apart. */
  record Phrase(String field, String text, int slop) implements Query {}

  /** Any of these exact values, in a field that is not text. */
  record OneOf(String field, List<Value> values) implements Query {}

  /** Terms that fit a pattern in which {@code *} is any run of characters and {@code ?} is one. */
  record Wildcard(String field, String pattern) implements Query {}

  record Prefix(String field, String prefix) implements Query {}

  record Regex(String field, String pattern) implements Query {}

  record Fuzzy(String field, String word, int edits) implements Query {}

  /** Indexed numbers from {@code min} to {@code max}, both included; none if they are crossed. */
  record NumericRange(String field, long min, long max) implements Query {}

  /** Terms between two bounds; a null bound is open. */
  record TextRange(String field, @Nullable Bound lower, @Nullable Bound upper) implements Query {}

  /** Documents with a value in the field. */
  record Exists(String field) implements Query {}

  /**
   * All of {@code must} and none of {@code mustNot}. Without a {@code must}, one of {@code should}
   * is needed; without either, every document that is not excluded matches.
   */
  record Bool(List<Query> must, List<Query> should, List<Query> mustNot) implements Query {}

  record Boost(Query query, float factor) implements Query {}

  /** One end of a range, as it was spelled. */
  record Bound(String text, boolean inclusive) {}

  static Query anyOf(List<Query> queries) {
    return queries.size() == 1 ? queries.get(0) : new Bool(List.of(), queries, List.of());
  }

  static Query allOf(List<Query> queries) {
    return queries.size() == 1 ? queries.get(0) : new Bool(queries, List.of(), List.of());
  }

  static Query not(Query query) {
    return new Bool(List.of(), List.of(), List.of(query));
  }

  static Query boosted(Query query, float factor) {
    return factor == 1 ? query : new Boost(query, factor);
  }
}
