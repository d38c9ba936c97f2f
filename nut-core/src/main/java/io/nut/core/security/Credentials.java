package io.nut.core.security;

import com.google.common.net.HostAndPort;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.nut.core.NutException;
import io.nut.core.wire.Greeting;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** How a client knows a search server, and is known by it. Thread-safe. */
public final class Credentials {
  public static final Credentials NONE = new Credentials(null, null);

  private final @Nullable SslContext tls;
  private final @Nullable Secret secret;

  /** With no {@code trust}, connections are not encrypted. */
  public Credentials(@Nullable String trust, @Nullable Secret secret) {
    this.secret = secret;
    try {
      this.tls =
          trust == null
              ? null
              : SslContextBuilder.forClient()
                  .trustManager(Pem.certificates("security.trust", trust))
                  .protocols("TLSv1.3")
                  .build();
    } catch (SSLException e) {
      throw NutException.invalidInput(
          "security.trust: " + trust + " cannot be used: " + e.getMessage());
    }
  }

  public boolean usesTls() {
    return tls != null;
  }

  /**
   * Adds TLS, which accepts only a certificate for {@code server}'s host.
   *
   * @param handshakes does their arithmetic, which would hold up the event loop's other links
   */
  public void addTo(ChannelPipeline pipeline, HostAndPort server, Executor handshakes) {
    if (tls != null) {
      SslHandler handler =
          tls.newHandler(
              pipeline.channel().alloc(), server.getHost(), server.getPort(), handshakes);
      SSLParameters parameters = handler.engine().getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      handler.engine().setSSLParameters(parameters);
      pipeline.addLast(handler);
    }
  }

  /** The first bytes to send to a peer. The proof never leaves this machine unencrypted. */
  public Optional<ByteBuf> greeting(InetSocketAddress peer) {
    return secret != null && (tls != null || peer.getAddress().isLoopbackAddress())
        ? Optional.of(Greeting.of(secret))
        : Optional.empty();
  }
}
