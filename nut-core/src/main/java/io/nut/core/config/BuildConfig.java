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
 * @param keepBuilds how many earlier builds can be rolled back to
 * @param keepHours and for how long after they were replaced
 */
public record BuildConfig(
    int graceSeconds, int stragglerSeconds, int loadTimeoutSeconds, int keepBuilds, int keepHours) {
  public static final BuildConfig DEFAULT = of(null, null, null, null, null);

  static final int MAX_HOURS = 1_000_000;

  private static final int DAY = 86_400;

  /** Checks the values, and puts defaults in the place of nulls. */
  @JsonCreator
  public static BuildConfig of(
      @JsonProperty("grace_seconds") @Nullable Integer graceSeconds,
      @JsonProperty("straggler_seconds") @Nullable Integer stragglerSeconds,
      @JsonProperty("load_timeout_seconds") @Nullable Integer loadTimeoutSeconds,
      @JsonProperty("keep_builds") @Nullable Integer keepBuilds,
      @JsonProperty("keep_hours") @Nullable Integer keepHours) {
    return new BuildConfig(
        NutConfig.checkRange("grace_seconds", graceSeconds, 60, 0, DAY),
        NutConfig.checkRange("straggler_seconds", stragglerSeconds, 30, 0, DAY),
        NutConfig.checkRange("load_timeout_seconds", loadTimeoutSeconds, 1800, 1, DAY),
        NutConfig.checkRange("keep_builds", keepBuilds, 2, 0, 10),
        NutConfig.checkRange("keep_hours", keepHours, 168, 0, MAX_HOURS));
  }
}
