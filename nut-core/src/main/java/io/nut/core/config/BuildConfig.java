package io.nut.core.config;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * The {@code build} section: how a new generation is published.
 *
 * @param graceSeconds how long the replaced generation stays open
 * @param stragglerSeconds how long to wait for slow servers once every shard has a copy
 * @param loadTimeoutSeconds how long to wait for a first copy of every shard
 */
public record BuildConfig(int graceSeconds, int stragglerSeconds, int loadTimeoutSeconds) {
  public static final BuildConfig DEFAULT = of(null, null, null);

  private static final int DAY = 86_400;

  /** Checks the values, and puts defaults in the place of nulls. */
  @JsonCreator
  public static BuildConfig of(
      @JsonProperty("grace_seconds") @Nullable Integer graceSeconds,
      @JsonProperty("straggler_seconds") @Nullable Integer stragglerSeconds,
      @JsonProperty("load_timeout_seconds") @Nullable Integer loadTimeoutSeconds) {
    return new BuildConfig(
        NutConfig.checkRange("grace_seconds", graceSeconds, 60, 0, DAY),
        NutConfig.checkRange("straggler_seconds", stragglerSeconds, 30, 0, DAY),
        NutConfig.checkRange("load_timeout_seconds", loadTimeoutSeconds, 1800, 1, DAY));
  }
}
