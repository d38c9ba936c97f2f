package io.nut.core.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.net.HostAndPort;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.cluster.GroupSpec;
import io.nut.core.cluster.Layout;
import org.jspecify.annotations.Nullable;

/**
 * The {@code server} section: one search server.
 *
 * @param id a name for people; by default, the host and port
 * @param capacity the most slots that this server loads at once
 * @param port 0 takes a free one
 * @param advertise the host:port that clients are told, where it is not the one listened on
 * @param directory where local copies of shards are kept
 */
public record ServerConfig(
    @Nullable String id,
    String group,
    int slots,
    int hotSlots,
    int spares,
    int capacity,
    String host,
    int port,
    @Nullable String advertise,
    @Nullable String directory,
    int sessionTimeoutMillis) {

  public static final ServerConfig DEFAULT =
      of(null, null, null, null, null, null, null, null, null, null, null);

  /** Checks the values, and puts defaults in the place of nulls. */
  @JsonCreator
  public static ServerConfig of(
      @JsonProperty("id") @Nullable String id,
      @JsonProperty("group") @Nullable String group,
      @JsonProperty("slots") @Nullable Integer slots,
      @JsonProperty("hot_slots") @Nullable Integer hotSlots,
      @JsonProperty("spares") @Nullable Integer spares,
      @JsonProperty("capacity") @Nullable Integer capacity,
      @JsonProperty("host") @Nullable String host,
      @JsonProperty("port") @Nullable Integer port,
      @JsonProperty("advertise") @Nullable String advertise,
      @JsonProperty("directory") @Nullable String directory,
      @JsonProperty("session_timeout_millis") @Nullable Integer sessionTimeoutMillis) {
    GroupSpec spec =
        new GroupSpec(
            requireNonNullElse(slots, 1),
            requireNonNullElse(hotSlots, 0),
            requireNonNullElse(spares, 0));
    if (advertise != null && !isHostAndPort(advertise)) {
      throw NutException.invalidInput(
          "advertise: " + Messages.quote(advertise) + " is not host:port");
    }
    return new ServerConfig(
        id == null ? null : Layout.checkName("server", id),
        Layout.checkName("group", requireNonNullElse(group, "main")),
        spec.slots(),
        spec.hotSlots(),
        spec.spares(),
        NutConfig.checkRange("capacity", capacity, 10, 1, GroupSpec.MAX_SLOTS),
        requireNonNullElse(host, "127.0.0.1"),
        NutConfig.checkRange("port", port, 0, 0, 65_535),
        advertise,
        directory,
        NutConfig.checkRange("session_timeout_millis", sessionTimeoutMillis, 3000, 500, 600_000));
  }

  private static boolean isHostAndPort(String address) {
    try {
      return HostAndPort.fromString(address).hasPort();
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  public GroupSpec toGroupSpec() {
    return new GroupSpec(slots, hotSlots, spares);
  }
}
