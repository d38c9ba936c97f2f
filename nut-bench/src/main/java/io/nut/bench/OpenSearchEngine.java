package io.nut.bench;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.nut.client.Sort;
import io.nut.core.Limits;
import io.nut.core.search.Answer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The nodes that tools/peer-opensearch starts, asked in turn. */
final class OpenSearchEngine implements Engine {
  private static final int FIRST_PORT = 19200;

  private record Page(Hits hits) {}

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
      body.put("aggs", Map.of(query.facet(), Map.of("terms", Map.of("field", query.facet()))));
    }
    return http.post("/docs/_search", body, Page.class)
        .thenApply(page ->
            new Answer(
                page.hits().total().value(),
                page.hits().hits().stream().map(Found::source).toList(),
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
