package io.nut.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.nut.client.ClusterStatus;
import io.nut.client.Nut;
import io.nut.client.Results;
import io.nut.core.Json;
import io.nut.gateway.ResultsJson;
import io.nut.gateway.SearchParameters;
import java.util.List;
import java.util.Map;

/** Reads a cluster with the client library. */
final class DirectApi implements ClusterApi {
  private final Nut nut;

  DirectApi(String zooKeeper) {
    this.nut = Nut.connect(zooKeeper);
  }

  @Override
  public JsonNode search(String index, Map<String, List<String>> parameters) {
    Results<byte[]> results =
        nut.index(index, ResultsJson.UNPARSED).search(SearchParameters.toSearch(parameters));
    return Json.read(ResultsJson.write(results), JsonNode.class);
  }

  @Override
  public ClusterStatus status() {
    return nut.status();
  }

  @Override
  public void close() {
    nut.close();
  }
}
