package io.nut.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.nut.client.ClusterStatus;
import java.util.List;
import java.util.Map;

/** What the commands read from a cluster. Calls block. */
public interface ClusterApi extends AutoCloseable {
  /** Takes the parameters of the HTTP API, and gives its answer. */
  JsonNode search(String index, Map<String, List<String>> parameters);

  ClusterStatus status();

  @Override
  void close();
}
