package io.nut.client.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.CharMatcher;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.nut.client.Sort;
import io.nut.core.ErrorCode;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.cluster.ClusterState;
import io.nut.core.cluster.Generation;
import io.nut.core.document.DocumentIds;
import io.nut.core.document.Value;
import io.nut.core.query.Query;
import io.nut.core.query.SyntaxParser;
import io.nut.core.query.WeightedField;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Schema;
import io.nut.core.search.Match;
import io.nut.core.search.Selection;
import io.nut.core.search.SortKey;
import io.nut.core.wire.SearchCodec;
import io.nut.core.wire.WireOutput;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A search, checked against one generation. Equal plans have equal pages.
 *
 * @param pinned the log position to answer as of, if the search names one
 * @param buckets the hash buckets that can hold a match; null for all
 * @param level the last level to search, or {@link SearchSpec#AUTO_LEVEL}
 */
record Plan(
    String index,
    Generation generation,
    OptionalLong pinned,
    @Nullable Set<Integer> buckets,
    Selection selection,
    int level,
    int offset,
    int limit,
    int facetSize) {
  /** Changes whenever a release would answer a plan differently or store its page differently. */
  private static final int CACHE_FORMAT = 2;

  static Plan of(String index, SearchSpec search, ClusterState cluster) {
    Generation current = search.staged ? cluster.staged(index) : cluster.current(index);
    checkDepth(search);
    if (search.after == null) {
      return new Plan(
          index,
          current,
          pinnedBy(search, current),
          null,
          select(search, current.schema(), null),
          Math.min(search.level, current.levels()),
          search.offset,
          search.limit,
          search.facetSize);
    }
    Cursor cursor = Cursor.parse(search.after);
    Generation generation =
        requireNonNull(cluster.indexes().get(index)).open(Instant.now()).stream()
            .filter(open -> open.id().equals(cursor.generation()))
            .findFirst()
            .orElseThrow(Cursor::expired);
    Selection selection = select(search, generation.schema(), cursor.last());
    cursor.checkContinues(selection, generation);
    return new Plan(
        index,
        generation,
        OptionalLong.of(cursor.position()),
        null,
        selection,
        cursor.level(),
        0,
        search.limit,
        search.facetSize);
  }

  static Plan ofIds(String index, Collection<String> ids, ClusterState cluster) {
    Generation current = cluster.current(index);
    Query any =
        new Query.OneOf(
            Schema.ID_FIELD,
            ids.stream().<Value>map(id -> new Value.Text(DocumentIds.check(id))).toList());
    return new Plan(
        index,
        current,
        OptionalLong.empty(),
        ids.stream().map(id -> Generation.bucketOf(id, current.buckets())).collect(toSet()),
        new Selection(any, List.of(), SortKey.BY_ID, null, ids.size(), 0, List.of()),
        current.levels(),
        0,
        ids.size(),
        0);
  }

  /** For going through all matches, which no page, order or cursor of the search applies to. */
  static Plan ofWalk(String index, SearchSpec search, ClusterState cluster) {
    if (search.after != null
        || search.offset > 0
        || search.level == SearchSpec.AUTO_LEVEL
        || search.partial) {
      throw NutException.invalidRequest(
          "this takes every match, so it takes no cursor, offset, auto level or partial answer");
    }
    return of(index, search, cluster);
  }

  List<Integer> shardsOfLevels(int first, int last) {
    List<Integer> all = generation.shardsOfLevels(first, last);
    return buckets == null
        ? all
        : all.stream().filter(shard -> buckets.contains(shard % generation.buckets())).toList();
  }

  /**
   * A hash of everything that affects the page, but for the position of a search that names none.
   */
  HashCode key() {
    byte[] bytes =
        WireOutput.toBytes(out -> {
          SearchCodec.writeGeneration(out.unsigned(CACHE_FORMAT), generation.id());
          SearchCodec.writeSelection(out, selection);
          out.signed(pinned.orElse(-1))
              .unsigned(level)
              .unsigned(offset)
              .unsigned(limit)
              .unsigned(facetSize);
        });
    return Hashing.sha256().hashBytes(bytes);
  }

  private static OptionalLong pinnedBy(SearchSpec search, Generation generation) {
    if (search.position == null) {
      return OptionalLong.empty();
    }
    if (search.position < generation.logPosition()) {
      throw new NutException(
          ErrorCode.CURSOR_EXPIRED,
          "position %d is gone: the index has since been compacted or rebuilt, as of position %d"
              .formatted(search.position, generation.logPosition()));
    }
    return OptionalLong.of(search.position);
  }

  private static void checkDepth(SearchSpec search) {
    if (search.after != null && search.offset > 0) {
      throw NutException.invalidRequest("give an offset or a cursor, not both");
    }
    if (search.offset > Limits.PAGE_DEPTH - search.limit) {
      throw NutException.invalidRequest(
          "offset plus limit may be at most %,d; to go deeper, pass each page's 'next' as 'after'"
              .formatted(Limits.PAGE_DEPTH));
    }
  }

  private static Selection select(SearchSpec search, Schema schema, @Nullable Match after) {
    FilterQueries filters = new FilterQueries(schema);
    // One hit beyond the page shows whether there is a next page.
    int hits = search.limit == 0 ? 0 : search.offset + search.limit + 1;
    boolean countAll = search.exactCount || !search.facets.isEmpty();
    return new Selection(
        query(search, schema),
        search.filters.stream().map(filters::toQuery).toList(),
        search.sort.isEmpty()
            ? SortKey.RELEVANCE
            : search.sort.stream().map(sort -> sortKey(sort, schema)).toList(),
        after,
        hits,
        countAll ? Selection.COUNT_ALL : Limits.EXACT_TOTAL,
        search.facets.stream().distinct().map(name -> facetField(name, schema)).toList());
  }

  private static Query query(SearchSpec search, Schema schema) {
    List<WeightedField> fields = WeightedField.resolve(search.fields, schema);
    if (search.syntax) {
      return SyntaxParser.parse(search.text, schema, fields, search.matchAll);
    }
    if (CharMatcher.whitespace().matchesAllOf(search.text)) {
      return Query.ALL;
    }
    if (fields.isEmpty()) {
      throw NutException.invalidRequest(
          "the index has no text field to find words in; use a filter");
    }
    return new Query.Words(fields, search.text, search.matchAll);
  }

  private static SortKey sortKey(Sort sort, Schema schema) {
    boolean score =
        (sort.field().equals(Sort.SCORE) || sort.field().equals("score"))
            && !schema.fields().containsKey(sort.field());
    return new SortKey(
        score ? SortKey.SCORE : exactField("sort", sort.field(), schema), sort.descending());
  }

  private static String facetField(String name, Schema schema) {
    String field = exactField("facet", name, schema);
    if (field.equals(Schema.ID_FIELD)) {
      throw NutException.invalidRequest("facet: each id occurs once, so ids are not counted");
    }
    return field;
  }

  private static String exactField(String use, String name, Schema schema) {
    try {
      String field = schema.resolve(name);
      if (schema.type(field) == FieldType.TEXT) {
        throw NutException.invalidRequest(
            Messages.quote(name)
                + " is a text field, split into words; make it a keyword in the schema and rebuild");
      }
      return field;
    } catch (NutException e) {
      throw e.at(use);
    }
  }
}
