package io.nut.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Ints;
import io.nut.client.ClusterStatus;
import io.nut.core.ErrorCode;
import io.nut.core.Json;
import io.nut.core.NutException;
import io.nut.core.cluster.Layout;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads a cluster through a gateway. {@link HttpURLConnection} starts far faster than HttpClient.
 */
public final class HttpApi implements ClusterApi {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final URI gateway;

  public HttpApi(URI gateway) {
    this.gateway = gateway;
  }

  @Override
  public JsonNode search(String index, Map<String, List<String>> parameters) {
    String path = "/v1/indexes/" + Layout.checkName("index", index) + "/search";
    long searchMillis =
        parameters.getOrDefault("timeout", List.of()).stream()
            .map(Ints::tryParse)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(0);
    return Json.read(
        call(
            path, Json.write(parameters), TIMEOUT.plusMillis(Math.clamp(searchMillis, 0, 600_000))),
        JsonNode.class);
  }

  @Override
  public ClusterStatus status() {
    return Json.read(call("/v1/status", null, TIMEOUT), ClusterStatus.class);
  }

  private byte[] call(String path, byte @Nullable [] body, Duration timeout) {
    try {
      HttpURLConnection http =
          (HttpURLConnection) gateway.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
      http.setConnectTimeout((int) TIMEOUT.toMillis());
      http.setReadTimeout((int) timeout.toMillis());
      if (body != null) {
        http.setDoOutput(true);
        http.getOutputStream().write(body);
      }
      boolean ok = http.getResponseCode() == HttpURLConnection.HTTP_OK;
      try (InputStream in =
          ok
              ? http.getInputStream()
              : requireNonNullElse(http.getErrorStream(), InputStream.nullInputStream())) {
        if (ok) {
          return in.readAllBytes();
        }
        JsonNode error = Json.MAPPER.readTree(in).path("error");
        throw new NutException(
            ErrorCode.ofLabel(error.path("code").asText()),
            error.path("message").asText("HTTP status " + http.getResponseCode()));
      }
    } catch (IOException e) {
      throw NutException.unavailable("cannot reach the gateway at " + gateway, e);
    }
  }

  @Override
  public void close() {}
}
