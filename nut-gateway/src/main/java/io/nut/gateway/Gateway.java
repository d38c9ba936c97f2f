package io.nut.gateway;

import com.google.common.util.concurrent.Uninterruptibles;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.handler.timeout.IdleStateHandler;
import io.nut.client.Options;
import io.nut.core.NutException;
import io.nut.core.config.GatewayConfig;
import io.nut.core.wire.Transport;
import java.net.InetSocketAddress;
import java.time.Duration;

/** A running HTTP gateway. */
public final class Gateway implements AutoCloseable {
  private static final int MAX_URL_BYTES = 64 << 10;
  private static final int IDLE_SECONDS = 300;

  private final Endpoints endpoints;
  private final EventLoopGroup loops =
      Transport.eventLoops(
          "nut-gateway", Math.max(1, Runtime.getRuntime().availableProcessors() / 2));
  private final Channel listener;

  /** Returns once it listens. */
  public Gateway(String zooKeeper, GatewayConfig config) {
    this.endpoints = new Endpoints(zooKeeper, Options.defaults());
    Origins origins = new Origins(config);
    try {
      this.listener =
          Transport.listen(
              loops,
              config.host(),
              config.port(),
              pipeline ->
                  pipeline.addLast(
                      new IdleStateHandler(0, 0, IDLE_SECONDS),
                      new HttpServerCodec(
                          new HttpDecoderConfig().setMaxInitialLineLength(MAX_URL_BYTES)),
                      new HttpServerKeepAliveHandler(),
                      new HttpConnection(endpoints, origins)));
    } catch (NutException e) {
      endpoints.close();
      throw e;
    }
  }

  public int port() {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  /** Takes no new connection, and gives the requests under way a moment to finish. */
  @Override
  public void close() {
    listener.close().awaitUninterruptibly();
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
    Transport.shutDown(loops);

    endpoints.close();
  }
}
