package io.nut.core.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code gateway} section.
 *
 * @param port 0 takes a free one
 * @param names host names that requests may be addressed to, besides localhost and IP addresses
 */
public record GatewayConfig(String host, int port, List<String> names) {
  public static final int DEFAULT_PORT = 7700;
  public static final GatewayConfig DEFAULT = of(null, null, null);

  /** Checks the values, and puts defaults in the place of nulls. */
  @JsonCreator
  public static GatewayConfig of(
      @JsonProperty("host") @Nullable String host,
      @JsonProperty("port") @Nullable Integer port,
      @JsonProperty("names") @Nullable List<String> names) {
    return new GatewayConfig(
        requireNonNullElse(host, "127.0.0.1"),
        NutConfig.checkRange("port", port, DEFAULT_PORT, 0, 65_535),
        names == null ? List.of() : names.stream().map(String::valueOf).toList());
  }
}
