package io.nut.client;

import com.google.common.collect.ImmutableList;
import io.nut.client.internal.SearchSpec;
import io.nut.core.Limits;
import io.nut.core.NutException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What to search for. Immutable: each method returns a changed copy. A value past a limit throws a
 * {@link NutException} here; what depends on the schema is checked when the search runs.
 */
public final class Search {
  /** The level that searches every level, which is the default. */
  public static final int ALL_LEVELS = 9;

  private static final Duration MAX_TIMEOUT = Duration.ofMinutes(10);

  private final SearchSpec spec;

  private Search(SearchSpec spec) {
    this.spec = spec;
  }

  /** Plain words, any of which may match. Safe for whatever a user types; blank matches all. */
  public static Search text(String words) {
    return new Search(SearchSpec.of(words, false));
  }

  /** Lucene syntax, typed by the schema. */
  public static Search syntax(String query) {
    return new Search(SearchSpec.of(query, true));
  }

  public static Search all() {
    return text("");
  }

  /** The text fields to look for words in, such as {@code title^3}; by default, all. */
  public Search fields(String... fields) {
    return with(next -> next.fields = List.of(fields));
  }

  /** Requires every word, each in any of the fields. */
  public Search matchAll() {
    return with(next -> next.matchAll = true);
  }

  /** Adds conditions that must all hold. */
  public Search filter(Filter... filters) {
    return with(
        next -> next.filters = plus(spec.filters, filters, "filters", Limits.QUERY_CLAUSES));
  }

  /** Adds sort keys. With none, the best score comes first. */
  public Search sort(Sort... keys) {
    return with(next -> next.sort = plus(spec.sort, keys, "sort keys", Limits.SORT_KEYS));
  }

  /** Adds fields whose values are counted over all matches. The total is then exact too. */
  public Search facet(String... fields) {
    return with(next -> next.facets = plus(spec.facets, fields, "facets", Limits.FACETS));
  }

  /** How many values each facet lists; 10 by default. */
  public Search facetSize(int values) {
    return with(next -> next.facetSize = check("facet size", values, 1, Limits.FACET_SIZE));
  }

  /** Searches levels 1 to {@code level}. */
  public Search level(int level) {
    return with(next -> next.level = check("level", level, 1, ALL_LEVELS));
  }

  /** Searches level 1, and adds levels until the first page is full. */
  public Search autoLevel() {
    return with(next -> next.level = SearchSpec.AUTO_LEVEL);
  }

  /** The size of the page; 10 by default. */
  public Search limit(int hits) {
    return with(next -> next.limit = check("limit", hits, 0, Limits.PAGE_SIZE));
  }

  /** How many hits come before the page. To go deep, use {@link #after}. */
  public Search offset(int hits) {
    return with(next -> next.offset = check("offset", hits, 0, Integer.MAX_VALUE));
  }

  /** Continues from {@link Results#next} of the same search, as of the same moment. */
  public Search after(String cursor) {
    return with(next -> next.after = cursor);
  }

  /** Searches the generation that a build left unpublished, with the live writes on top. */
  public Search staged() {
    return with(next -> next.staged = true);
  }

  /** Answers as of exactly this {@link Results#position}, which works until the next compaction. */
  public Search position(long position) {
    return with(next -> next.position = checkPosition(position));
  }

  /** Makes sure that the answer holds a write, even one that another client made just now. */
  public Search minPosition(long position) {
    return with(next -> next.minPosition = checkPosition(position));
  }

  /** Counts every match, and not only the first 1,000. */
  public Search exactCount() {
    return with(next -> next.exactCount = true);
  }

  /** Neither reads nor fills any cache of pages or documents. */
  public Search uncached() {
    return with(next -> next.cached = false);
  }

  /** Answers from the shards that can be reached, and names the others, where it would fail. */
  public Search allowPartial() {
    return with(next -> next.partial = true);
  }

  public Search timeout(Duration timeout) {
    return with(next -> next.timeout = checkTimeout(timeout));
  }

  SearchSpec spec() {
    return spec;
  }

  static Duration checkTimeout(Duration timeout) {
    if (timeout.compareTo(MAX_TIMEOUT) > 0 || timeout.compareTo(Duration.ofMillis(1)) < 0) {
      throw NutException.invalidRequest("timeout must be from 1 ms to 10 minutes");
    }
    return timeout;
  }

  private static long checkPosition(long position) {
    if (position < 0) {
      throw NutException.invalidRequest("a position is 0 or more, not " + position);
    }
    return position;
  }

  private Search with(Consumer<SearchSpec> change) {
    SearchSpec next = spec.copy();
    change.accept(next);
    return new Search(next);
  }

  private static <T> List<T> plus(List<T> items, T[] more, String what, int max) {
    check("the number of " + what, items.size() + more.length, 0, max);
    return ImmutableList.<T>builder().addAll(items).add(more).build();
  }

  private static int check(String what, int value, int min, int max) {
    if (value < min || value > max) {
      throw NutException.invalidRequest(
          "%s must be from %,d to %,d, not %,d".formatted(what, min, max, value));
    }
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Search search && spec.toMap().equals(search.spec.toMap());
  }

  @Override
  public int hashCode() {
    return spec.toMap().hashCode();
  }

  @Override
  public String toString() {
    return "Search" + spec.toMap();
  }
}
