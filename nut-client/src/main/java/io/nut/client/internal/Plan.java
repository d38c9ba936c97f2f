package io.nut.client.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.nut.core.ErrorCode;
import io.nut.core.Limits;
import io.nut.core.NutException;
import io.nut.core.cluster.ClusterState;
import io.nut.core.cluster.Generation;
import io.nut.core.document.DocumentIds;
import io.nut.core.document.Value;
import io.nut.core.query.Query;
import io.nut.core.schema.Schema;
import io.nut.core.search.Selection;
import io.nut.core.search.SortKey;
import io.nut.core.wire.SearchCodec;
import io.nut.core.wire.WireOutput;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A search, checked against one generation. At one position, equal plans have equal pages.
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
    List<FacetPlan> facets,
    int level,
    int offset,
    int limit) {
  /** Changes whenever a release would answer a plan differently or store its page differently. */
  private static final int CACHE_FORMAT = 2;

  static Plan of(String index, SearchSpec search, ClusterState cluster) {
    Generation current = search.staged ? cluster.staged(index) : cluster.current(index);
    checkDepth(search);
    Cursor cursor = search.after == null ? null : Cursor.parse(search.after);
    Generation generation =
        cursor == null
            ? current
            : cursor.generationIn(requireNonNull(cluster.indexes().get(index)));
    Meaning meaning = Meaning.of(search, generation.schema());
    List<FacetPlan> facets =
        search.facets.isEmpty()
            ? List.of()
            : FacetPlan.of(search, generation.schema(), meaning.filters());
    Selection selection =
        new Selection(
            meaning.query(),
            meaning.filters(),
            meaning.sort(),
            cursor == null ? null : cursor.last(),
            // One hit beyond the page shows whether there is a next page.
            search.limit == 0 ? 0 : search.offset + search.limit + 1,
            search.exactCount || !facets.isEmpty() ? Selection.COUNT_ALL : Limits.EXACT_TOTAL,
            Lists.transform(facets, FacetPlan::request));
    HitFinisher.check(search, generation.schema());
    if (cursor == null) {
      return new Plan(
          index,
          generation,
          pinnedBy(search, generation),
          null,
          selection,
          facets,
          Math.min(search.level, generation.levels()),
          search.offset,
          search.limit);
    }
    cursor.checkContinues(selection, generation);
    return new Plan(
        index,
        generation,
        OptionalLong.of(cursor.position()),
        null,
        selection,
        facets,
        cursor.level(),
        0,
        search.limit);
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
        List.of(),
        current.levels(),
        0,
        ids.size());
  }

  /** For work on all matches, which no page, order or cursor of the search applies to. */
  static Plan ofAllMatches(String index, SearchSpec search, ClusterState cluster) {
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
    return Hashing.sha256()
        .hashBytes(
            WireOutput.toBytes(out -> {
              SearchCodec.writeGeneration(out.unsigned(CACHE_FORMAT), generation.id());
              SearchCodec.writeSelection(out, selection);
              out.signed(pinned.orElse(-1))
                  .unsigned(level)
                  .unsigned(offset)
                  .unsigned(limit)
                  .list(facets, (o, facet) -> o.unsigned(facet.size()));
            }));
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
}
