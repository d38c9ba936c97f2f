package io.nut.gateway;

import static java.util.Objects.requireNonNullElse;

import com.google.common.io.Closer;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.nut.client.Options;
import io.nut.core.Json;
import io.nut.core.calls.CallRecord;
import io.nut.core.config.GatewayConfig;
import io.nut.core.config.NutConfig;
import io.nut.core.security.Exposure;
import io.nut.core.security.ServerTls;
import io.nut.core.wire.Transport;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** A running HTTP gateway. */
public final class Gateway implements Closeable {
  /** Names the caller in the request log, unless its key does. */
  static final String APPLICATION_HEADER = "X-Nut-Application";

  static final String APPLICATION = "gateway";

  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,99}");
  private static final Set<String> PROBES = Set.of("/live", "/health", "/metrics");

  private final Origins origins;
  private final Keys keys;
  private final boolean open;
  private final Metrics metrics;
  private final Traffic traffic;
  private final Endpoints endpoints;
  private final String url;
  private final Closer parts;

  private Gateway(NutConfig config, Closer parts) {
    this.parts = parts;
    GatewayConfig gateway = config.gateway();
    this.open = gateway.searchKeysFile() == null && gateway.writeKeysFile() == null;
    InetAddress host =
        Exposure.check(
            "gateway",
            gateway.host(),
            config.security(),
            open ? "gateway.search_keys_file or gateway.write_keys_file" : null);
    ServerTls tls = ServerTls.in(config.security());
    this.origins = new Origins(gateway);
    this.keys =
        new Keys(
            List.of(
                new Keys.Source(
                    "gateway.search_keys_file", gateway.searchKeysFile(), Keys.Right.SEARCH),
                new Keys.Source(
                    "gateway.write_keys_file", gateway.writeKeysFile(), Keys.Right.WRITE),
                MonitoringPort.keysOf(config.monitoring())));
    parts.register(keys::close);
    this.metrics = new Metrics(tls);
    parts.register(metrics::close);
    this.traffic = new Traffic(metrics.registry(), config.logs());
    parts.register(traffic::close);
    this.endpoints =
        new Endpoints(
            config.zookeeper(),
            Options.defaults()
                .credentialsOf(config)
                .application(APPLICATION)
                .metrics(metrics.registry()));
    parts.register(endpoints::close);
    new ClusterMetrics().bind(metrics, endpoints);
    HttpPort port =
        new HttpPort(
            Transport.eventLoops(
                "nut-gateway", Math.max(1, Runtime.getRuntime().availableProcessors() / 2)),
            host,
            gateway.port(),
            tls,
            Visit::new);
    parts.register(port::close);
    this.url = port.url(gateway.host());
  }

  /** Returns once it listens. */
  public static Gateway start(NutConfig config) throws IOException {
    Closer parts = Closer.create();
    try {
      return new Gateway(config, parts);
    } catch (RuntimeException e) {
      parts.close();
      throw e;
    }
  }

  public String url() {
    return url;
  }

  public Metrics metrics() {
    return metrics;
  }

  private final class Visit implements Exchange {
    private final long start = System.nanoTime();
    private final HttpRequest head;
    private final Keys.Holder holder;

    /** As it was sent. One whose escapes hide what it is needs the highest right. */
    private final String path;

    private Map<String, List<String>> shown = Map.of();

    Visit(HttpRequest head) {
      this.head = head;
      this.holder = open ? Keys.Holder.ANYBODY : keys.holderOf(head);
      this.path = new QueryStringDecoder(head.uri()).rawPath();
    }

    @Override
    public Optional<Reply> early() {
      Optional<Reply> foreign = origins.refusalOf(head);
      if (foreign.isPresent()) {
        return foreign;
      }
      if (origins.isWelcomePreflight(head)) {
        return Optional.of(Reply.ok(Json.write(Map.of())));
      }
      if (Body.isWrite(head)) {
        return Keys.refusalOf(holder, Keys.Right.WRITE);
      }
      return switch (path) {
        case "/live", "/health" -> Optional.empty();
        case "/metrics", "/v1/status" -> Keys.refusalOf(holder, Keys.Right.MONITOR);
        default ->
            Keys.refusalOf(
                holder,
                path.equals("/") || path.startsWith("/v1/indexes/")
                    ? Keys.Right.SEARCH
                    : Keys.Right.WRITE);
      };
    }

    @Override
    public CompletableFuture<Reply> answer(Request request) {
      if (path.equals("/metrics")) {
        return metrics.scrape();
      }
      shown = traffic.shownOf(request, path);
      CompletableFuture<Reply> reply = endpoints.answer(request);
      // What is wrong names indexes and servers.
      return path.equals("/health") && !holder.may(Keys.Right.MONITOR)
          ? reply.thenApply(health ->
              health.outcome().equals(CallRecord.OK)
                  ? health
                  : MonitoringPort.unavailable("some searches fail; see /v1/status"))
          : reply;
    }

    @Override
    public void finish(Reply reply, long bytesReceived, HttpHeaders headers) {
      origins.addCors(head, headers);
      if (!PROBES.contains(path)) {
        traffic.add(
            this::application,
            head.method().name(),
            path,
            shown,
            reply,
            bytesReceived,
            System.nanoTime() - start);
      }
    }

    private String application() {
      String claimed = head.headers().get(APPLICATION_HEADER, "");
      return requireNonNullElse(
          holder.application(),
          holder.right() != null && NAME.matcher(claimed).matches() ? claimed : APPLICATION);
    }
  }

  /** Takes no new connection, and gives the requests under way a moment to finish. */
  @Override
  public void close() throws IOException {
    parts.close();
  }
}
