package io.nut.core.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Ascii;
import io.nut.core.Messages;
import io.nut.core.NutException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code gateway} section.
 *
 * @param port 0 takes a free one
 * @param names host names that requests may be addressed to, besides localhost and IP addresses
 * @param searchKeysFile keys that may search and read documents
 * @param writeKeysFile keys that may do anything
 * @param corsOrigins the sites whose pages may read answers, or {@code *} for all
 */
public record GatewayConfig(
    String host,
    int port,
    List<String> names,
    @Nullable String searchKeysFile,
    @Nullable String writeKeysFile,
    List<String> corsOrigins) {
  public static final int DEFAULT_PORT = 7700;
  public static final GatewayConfig DEFAULT = of(null, null, null, null, null, null);

  /** Checks the values, and puts defaults in the place of nulls. */
  @JsonCreator
  public static GatewayConfig of(
      @JsonProperty("host") @Nullable String host,
      @JsonProperty("port") @Nullable Integer port,
      @JsonProperty("names") @Nullable List<String> names,
      @JsonProperty("search_keys_file") @Nullable String searchKeysFile,
      @JsonProperty("write_keys_file") @Nullable String writeKeysFile,
      @JsonProperty("cors_origins") @Nullable List<String> corsOrigins) {
    return new GatewayConfig(
        requireNonNullElse(host, "127.0.0.1"),
        NutConfig.checkRange("port", port, DEFAULT_PORT, 0, 65_535),
        names == null ? List.of() : names.stream().map(String::valueOf).toList(),
        searchKeysFile,
        writeKeysFile,
        corsOrigins == null
            ? List.of()
            : corsOrigins.stream().map(String::valueOf).map(GatewayConfig::checkOrigin).toList());
  }

  public GatewayConfig withPort(int other) {
    return of(host, other, names, searchKeysFile, writeKeysFile, corsOrigins);
  }

  /** Gives it as a browser sends it. */
  private static String checkOrigin(String origin) {
    String plain = Ascii.toLowerCase(origin);
    if (!plain.matches("\\*|https?://[\\w.:\\[\\]-]+")) {
      throw NutException.invalidInput(
          "cors_origins: "
              + Messages.quote(origin)
              + " is no origin such as https://shop.example, which has no path");
    }
    return plain.replaceFirst("^(?:(http://.*):80|(https://.*):443)$", "$1$2");
  }
}
