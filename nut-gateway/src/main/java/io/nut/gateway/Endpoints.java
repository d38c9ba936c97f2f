package io.nut.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.net.InetAddresses;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.nut.client.ClusterStatus;
import io.nut.client.Nut;
import io.nut.client.Search;
import io.nut.core.ErrorCode;
import io.nut.core.Json;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.config.GatewayConfig;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers each path. No method blocks. */
final class Endpoints {
  private static final Logger LOG = LoggerFactory.getLogger(Endpoints.class);
  private static final Pattern SEARCH = Pattern.compile("/v1/indexes/([^/]+)/search/?");
  private static final int MAX_PARAMETERS = 2 * Limits.QUERY_CLAUSES;

  private final Nut nut;
  private final Set<String> hostNames;
  private final SharedCheck nearStatus;
  private final SharedCheck wholeStatus;

  Endpoints(Nut nut, GatewayConfig config, Executor blocking) {
    this.nut = nut;
    this.nearStatus = new SharedCheck(nut::statusOfGroupsInUse, blocking);
    this.wholeStatus = new SharedCheck(nut::status, blocking);
    this.hostNames =
        Stream.concat(Stream.of("localhost", config.host()), config.names().stream())
            .map(Ascii::toLowerCase)
            .collect(toSet());
  }

  /** The future never fails. */
  CompletableFuture<Reply> answer(FullHttpRequest request) {
    try {
      return route(request).exceptionally(Endpoints::failure);
    } catch (RuntimeException e) {
      return completedFuture(failure(e));
    }
  }

  private CompletableFuture<Reply> route(FullHttpRequest request) {
    String host =
        request.headers().get(HttpHeaderNames.HOST, "localhost").replaceFirst(":\\d*$", "");
    // A web page can point its own name at this address, and would then be allowed to read answers.
    if (!hostNames.contains(Ascii.toLowerCase(host)) && !InetAddresses.isUriInetAddress(host)) {
      return refuse(
          HttpResponseStatus.FORBIDDEN,
          "unknown_host",
          "add " + Messages.quote(host) + " to gateway.names to be served under it");
    }
    QueryStringDecoder url =
        new QueryStringDecoder(
            request.uri(), UTF_8, true, MAX_PARAMETERS + 1, /* semicolonIsNormalChar= */ true);
    String path = decoded(url::path);
    Matcher search = SEARCH.matcher(path);
    HttpMethod method = request.method();
    boolean reads = method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD);
    if (search.matches() && (reads || method.equals(HttpMethod.POST))) {
      return search(search.group(1), decoded(url::parameters), request.content());
    }
    if (!search.matches() && !Set.of("/v1/status", "/health", "/").contains(path)) {
      return refuse(
          HttpResponseStatus.NOT_FOUND,
          "not_found",
          "there is nothing at " + Messages.quote(path) + "; see / for what there is");
    }
    if (!reads) {
      return refuse(
          HttpResponseStatus.METHOD_NOT_ALLOWED,
          "method_not_allowed",
          method + " is not allowed here");
    }
    return switch (path) {
      case "/health" -> nearStatus.get().thenApply(Endpoints::health);
      case "/" -> nearStatus.get().thenApply(Endpoints::links);
      default -> wholeStatus.get().thenApply(status -> Reply.ok(Json.write(status)));
    };
  }

  private CompletableFuture<Reply> search(
      String index, Map<String, List<String>> query, ByteBuf body) {
    if (query.values().stream().mapToInt(List::size).sum() > MAX_PARAMETERS) {
      throw NutException.invalidRequest(
          "the URL has over %,d parameters".formatted(MAX_PARAMETERS));
    }
    Search search =
        SearchParameters.toSearch(
            body.isReadable() ? SearchParameters.merge(query, ByteBufUtil.getBytes(body)) : query);
    return nut.index(index, ResultsJson.UNPARSED)
        .searchAsync(search)
        .thenApply(results -> Reply.ok(ResultsJson.write(results)));
  }

  private static Reply health(ClusterStatus status) {
    return status.health() == ClusterStatus.Health.UNAVAILABLE
        ? Reply.of(new NutException(ErrorCode.UNAVAILABLE, String.join("; ", status.problems())))
        : Reply.ok(Json.write(Map.of("health", status.health())));
  }

  private static Reply links(ClusterStatus status) {
    List<String> searches =
        status.indexes().stream()
            .map(index -> "/v1/indexes/" + index.name() + "/search?q=")
            .toList();
    return Reply.ok(
        Json.write(
            ImmutableMap.of(
                "name", "Nut", "search", searches, "status", "/v1/status", "health", "/health")));
  }

  private static <T> T decoded(Supplier<T> part) {
    try {
      return part.get();
    } catch (IllegalArgumentException e) {
      throw NutException.invalidRequest(
          "the URL has a % that two hex digits do not follow; write %25 for a percent sign");
    }
  }

  private static CompletableFuture<Reply> refuse(
      HttpResponseStatus status, String code, String message) {
    return completedFuture(Reply.error(status, code, message));
  }

  private static Reply failure(Throwable thrown) {
    NutException failure = NutException.from(thrown);
    if (failure.code() == ErrorCode.INTERNAL) {
      LOG.error("A request failed", thrown);
    }
    return Reply.of(failure);
  }
}
