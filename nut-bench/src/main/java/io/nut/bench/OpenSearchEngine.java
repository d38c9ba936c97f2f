package io.nut.bench;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.nut.client.Sort;
import io.nut.core.Limits;
import io.nut.core.search.Answer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The nodes that tools/peer-opensearch starts, asked in turn. */
final class OpenSearchEngine implements Engine {
  private static final int FIRST_PORT = 19200;

  private record Page(Hits hits, @Nullable Map<String, Buckets> aggregations) {
    List<Long> facet() {
      return aggregations == null
          ? List.of()
          : Lists.transform(
              Iterables.getOnlyElement(aggregations.values()).buckets(), Bucket::docCount);
    }
  }

  private record Buckets(List<Bucket> buckets) {}

  private record Bucket(long docCount) {}

  private record Hits(Count total, List<Found> hits) {}

  private record Count(long value) {}

  private record Found(@JsonProperty("_source") Entry source) {}

  private final HttpPool http;

  OpenSearchEngine(int nodes) {
    this.http = new HttpPool(IntStream.range(FIRST_PORT, FIRST_PORT + nodes).boxed().toList());
  }

  @Override
  public String name() {
    return "OpenSearch";
  }

  @Override
  public CompletableFuture<Answer> search(BenchQuery query, boolean exactCount) {
    Map<String, Object> body = new HashMap<>();
    List<Object> filters = query.filter().stream().map(OpenSearchEngine::syntax).toList();
    body.put(
        "query",
        filters.isEmpty()
            ? syntax(query.q())
            : Map.of("bool", Map.of("must", syntax(query.q()), "filter", filters)));
    body.put("track_total_hits", exactCount ? (Object) true : (Object) Limits.EXACT_TOTAL);
    if (query.sort() != null) {
      Sort sort = Sort.parse(query.sort());
      body.put("sort", Map.of(sort.field(), sort.descending() ? "desc" : "asc"));
    }
    if (query.facet() != null) {
      // By default each shard sends only its first 25 values, and the counts may fall short.
      Map<String, Object> terms =
          exactCount
              ? Map.of("field", query.facet(), "shard_size", 100_000)
              : Map.of("field", query.facet());
      body.put("aggs", Map.of(query.facet(), Map.of("terms", terms)));
    }
    return http.post("/docs/_search", body, Page.class)
        .thenApply(page ->
            new Answer(
                page.hits().total().value(),
                page.hits().hits().stream().map(Found::source).toList(),
                page.facet(),
                false));
  }

  private static Object syntax(String query) {
    return Map.of("query_string", Map.of("query", query, "default_field", "body"));
  }

  @Override
  public void close() {
    http.close();
  }
}
