package io.nut.core.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * The {@code monitoring} section: where a server or maintainer answers /metrics, /health and /live.
 *
 * @param port null for no listener; 0 takes a free one
 * @param keysFile the keys that may read /metrics, here and on a gateway
 */
public record MonitoringConfig(String host, @Nullable Integer port, @Nullable String keysFile) {
  public static final MonitoringConfig DEFAULT = of(null, null, null);

  /** Checks the values, and puts defaults in the place of nulls. */
  @JsonCreator
  public static MonitoringConfig of(
      @JsonProperty("host") @Nullable String host,
      @JsonProperty("port") @Nullable Integer port,
      @JsonProperty("keys_file") @Nullable String keysFile) {
    NutConfig.checkRange("port", port, 0, 0, 65_535);
    return new MonitoringConfig(requireNonNullElse(host, "127.0.0.1"), port, keysFile);
  }
}
