package io.nut.gateway;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.ImmutableMap;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.nut.client.ClusterStatus;
import io.nut.client.Nut;
import io.nut.client.Options;
import io.nut.core.ErrorCode;
import io.nut.core.Futures;
import io.nut.core.Json;
import io.nut.core.Messages;
import io.nut.core.NutException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTP API apart from its transport: which path does what. Thread-safe. No method blocks. */
public final class Endpoints implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Endpoints.class);
  private static final Pattern OF_INDEX =
      Pattern.compile("(?s)/v1/indexes/([^/]+)/(?:docs/(.+)|(\\w+)/?)");

  private final Nut nut;
  private final ExecutorService statusChecks =
      Executors.newFixedThreadPool(2, Thread.ofPlatform().name("nut-status").daemon().factory());
  private final DocumentEndpoints documents;
  private final SharedCheck<ClusterStatus> nearStatus;
  private final SharedCheck<ClusterStatus> wholeStatus;

  /** Connects to the cluster. */
  public Endpoints(String zooKeeper, Options options) {
    // Nothing that follows a call here blocks, so it can stay on the network threads.
    this.nut = Nut.connect(zooKeeper, options.callbacks(Runnable::run));
    this.documents = new DocumentEndpoints(nut);
    this.nearStatus = new SharedCheck<>(nut::statusOfGroupsInUse, statusChecks);
    this.wholeStatus = new SharedCheck<>(nut::status, statusChecks);
  }

  /** The future never fails. */
  public CompletableFuture<Reply> answer(Request request) {
    return Futures.attempt(() -> route(request)).exceptionally(Endpoints::failure);
  }

  /** The state of the groups that this gateway searches. */
  CompletableFuture<ClusterStatus> nearStatus() {
    return nearStatus.get();
  }

  /** The index that a path is under; empty for none. */
  static String indexOf(String path) {
    Matcher ofIndex = OF_INDEX.matcher(path);
    return ofIndex.matches() ? ofIndex.group(1) : "";
  }

  /** A call's name in the request log, which is the Java client's for the same work. */
  static String operationOf(String method, String path) {
    Matcher ofIndex = OF_INDEX.matcher(path);
    if (!ofIndex.matches()) {
      return path.equals("/v1/status") ? "status" : "other";
    }
    String endpoint = requireNonNullElse(ofIndex.group(3), "docs/id");
    return switch (method.replace("HEAD", "GET") + " " + endpoint) {
      case "GET search", "POST search", "GET suggest", "POST suggest" -> endpoint;
      case "GET docs", "GET docs/id" -> "get";
      case "PUT docs/id" -> "put";
      case "DELETE docs/id" -> "delete";
      case "POST docs" -> "put_all";
      case "DELETE docs" -> "delete_all";
      default -> "other";
    };
  }

  private CompletableFuture<Reply> route(Request request) {
    String path = request.path();
    Map<String, Supplier<CompletableFuture<Reply>>> methods = methodsOf(path, request);
    if (methods.isEmpty()) {
      return completedFuture(
          Reply.of(
              new NutException(
                  ErrorCode.NOT_FOUND,
                  "there is nothing at " + Messages.quote(path) + "; see / for what there is")));
    }
    Supplier<CompletableFuture<Reply>> handler =
        methods.get(request.method().equals("HEAD") ? "GET" : request.method());
    return handler != null
        ? handler.get()
        : completedFuture(
            Reply.error(
                HttpResponseStatus.METHOD_NOT_ALLOWED,
                "method_not_allowed",
                "%s is not allowed here; use %s"
                    .formatted(request.method(), Messages.list(methods.keySet()))));
  }

  private Map<String, Supplier<CompletableFuture<Reply>>> methodsOf(String path, Request request) {
    Matcher ofIndex = OF_INDEX.matcher(path);
    if (!ofIndex.matches()) {
      return switch (path) {
        case "/" -> Map.of("GET", () -> nearStatus.get().thenApply(Endpoints::links));
        case "/health" -> Map.of("GET", () -> nearStatus.get().thenApply(Endpoints::health));
        case "/live" -> Map.of("GET", () -> completedFuture(MonitoringPort.live(true)));
        case "/v1/status" ->
            Map.of(
                "GET", () -> wholeStatus.get().thenApply(status -> Reply.ok(Json.write(status))));
        default -> Map.of();
      };
    }
    String index = ofIndex.group(1);
    String id = ofIndex.group(2);
    if (id != null) {
      return Map.of(
          "GET", () -> documents.get(index, id),
          "PUT", () -> documents.put(index, id, request),
          "DELETE", () -> documents.delete(index, id));
    }
    return switch (ofIndex.group(3)) {
      case "search" ->
          Map.of("GET", () -> search(index, request), "POST", () -> search(index, request));
      case "suggest" ->
          Map.of("GET", () -> suggest(index, request), "POST", () -> suggest(index, request));
      case "docs" ->
          Map.of(
              "GET", () -> documents.getAll(index, request),
              "POST", () -> documents.putAll(index, request),
              "DELETE", () -> documents.deleteAll(index, request));
      default -> Map.of();
    };
  }

  private CompletableFuture<Reply> search(String index, Request request) {
    return nut.index(index, ResultsJson.UNPARSED)
        .searchAsync(SearchParameters.toSearch(request.parameters()))
        .thenApply(results -> Reply.ok(ResultsJson.write(results), results.total().value()));
  }

  private CompletableFuture<Reply> suggest(String index, Request request) {
    return nut.index(index, ResultsJson.UNPARSED)
        .suggestAsync(SearchParameters.toSuggest(request.parameters()))
        .thenApply(suggestions -> Reply.ok(Json.write(suggestions)));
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
                "name",
                "Nut",
                "search",
                searches,
                "documents",
                "/v1/indexes/{index}/docs/{id}",
                "status",
                "/v1/status",
                "health",
                "/health")));
  }

  static Reply failure(Throwable thrown) {
    NutException failure = NutException.from(thrown);
    if (failure.code() == ErrorCode.INTERNAL) {
      LOG.error("A request failed", thrown);
    }
    return Reply.of(failure);
  }

  @Override
  public void close() {
    statusChecks.shutdownNow();
    documents.close();
    nut.close();
  }
}
