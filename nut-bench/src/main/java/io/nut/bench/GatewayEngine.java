package io.nut.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.client.FacetCount;
import io.nut.client.Total;
import io.nut.core.Json;
import io.nut.core.search.Answer;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Nut through its HTTP gateway. */
final class GatewayEngine implements Engine {
  private record Page(List<Found> hits, Total total, Map<String, List<FacetCount>> facets) {}

  private record Found(Entry doc) {}

  private final HttpPool http;
  private final String path;

  GatewayEngine(URI gateway, String index) {
    this.http = new HttpPool(List.of(gateway.getPort()));
    this.path = "/v1/indexes/" + index + "/search";
  }

  @Override
  public String name() {
    return "Nut, HTTP";
  }

  @Override
  public CompletableFuture<Answer> search(BenchQuery query, boolean exactCount) {
    ObjectNode body =
        Json.MAPPER
            .createObjectNode()
            .put("q", query.q())
            .put("syntax", true)
            .put("fields", "body")
            .put("cache", false)
            .putPOJO("filter", query.filter())
            .put("sort", query.sort())
            .put("facet", query.facet())
            .put("count", exactCount ? "exact" : null);
    return http.post(path, body, Page.class)
        .thenApply(page ->
            new Answer(
                page.total().value(),
                page.hits().stream().map(Found::doc).toList(),
                Engine.countsOf(page.facets()),
                false));
  }

  @Override
  public void close() {
    http.close();
  }
}
