package io.nut.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.nut.core.Limits;
import io.nut.core.NutException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A call of the API. {@code target} is the path and query, as in a URL. */
public record Request(String method, String target, ByteSource body) {
  private static final int MAX_PARAMETERS = 2 * Limits.QUERY_CLAUSES;

  String path() {
    return decoded(url()::path);
  }

  /** Those of the URL alone. */
  Map<String, List<String>> query() {
    Map<String, List<String>> query = decoded(url()::parameters);
    if (query.values().stream().mapToInt(List::size).sum() > MAX_PARAMETERS) {
      throw NutException.invalidRequest(
          "the URL has over %,d parameters".formatted(MAX_PARAMETERS));
    }
    return query;
  }

  /** Those of the URL and of a JSON body together. */
  Map<String, List<String>> parameters() {
    byte[] json = bytes();
    return json.length == 0 ? query() : JsonBodies.merge(query(), json);
  }

  byte[] bytes() {
    try {
      return body.read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private QueryStringDecoder url() {
    return new QueryStringDecoder(
        target, UTF_8, true, MAX_PARAMETERS + 1, /* semicolonIsNormalChar= */ true);
  }

  private static <T> T decoded(Supplier<T> part) {
    try {
      return part.get();
    } catch (IllegalArgumentException e) {
      throw NutException.invalidRequest(
          "the URL has a % that two hex digits do not follow; write %25 for a percent sign");
    }
  }
}
