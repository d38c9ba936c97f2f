package io.nut.core.security;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.nut.core.NutException;
import io.nut.core.config.SecurityConfig;
import java.security.cert.X509Certificate;
import java.time.Instant;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A process's certificate and key, ready for its listeners. */
public record ServerTls(SslContext context, Instant expires) {
  /** Null if the configuration names no certificate. */
  public static @Nullable ServerTls in(SecurityConfig config) {
    if (config.certificate() == null) {
      return null;
    }
    X509Certificate[] chain = Pem.certificates("security.certificate", config.certificate());
    Instant expires = chain[0].getNotAfter().toInstant();
    if (expires.isBefore(Instant.now())) {
      throw NutException.invalidInput(
          "security.certificate: " + config.certificate() + " expired at " + expires);
    }
    try {
      return new ServerTls(
          SslContextBuilder.forServer(Pem.keyOf(chain[0], requireNonNull(config.key())), chain)
              .protocols("TLSv1.3", "TLSv1.2")
              .build(),
          expires);
    } catch (SSLException e) {
      throw NutException.invalidInput(
          "security.certificate: "
              + config.certificate()
              + " cannot be used: "
              + Throwables.getRootCause(e).getMessage());
    }
  }
}
