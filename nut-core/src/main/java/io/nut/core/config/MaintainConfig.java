package io.nut.core.config;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * The {@code maintain} section: when to compact, and how long to keep the log.
 *
 * @param compactPercent an index is compacted once its live writes are this share of its documents
 * @param compactChanges and are at least this many
 * @param compactMinutes or the first of them is this old
 * @param keepLogHours changes are kept at least this long, which bounds a build's {@code --as-of}
 */
public record MaintainConfig(
    int intervalSeconds,
    int compactPercent,
    int compactChanges,
    int compactMinutes,
    int keepLogHours) {
  public static final MaintainConfig DEFAULT = of(null, null, null, null, null);

  /** Checks the values, and puts defaults in the place of nulls. */
  @JsonCreator
  public static MaintainConfig of(
      @JsonProperty("interval_seconds") @Nullable Integer intervalSeconds,
      @JsonProperty("compact_percent") @Nullable Integer compactPercent,
      @JsonProperty("compact_changes") @Nullable Integer compactChanges,
      @JsonProperty("compact_minutes") @Nullable Integer compactMinutes,
      @JsonProperty("keep_log_hours") @Nullable Integer keepLogHours) {
    return new MaintainConfig(
        NutConfig.checkRange("interval_seconds", intervalSeconds, 5, 1, 3600),
        NutConfig.checkRange("compact_percent", compactPercent, 20, 0, 1_000_000),
        NutConfig.checkRange("compact_changes", compactChanges, 10_000, 1, Integer.MAX_VALUE),
        NutConfig.checkRange("compact_minutes", compactMinutes, 10, 0, Integer.MAX_VALUE),
        NutConfig.checkRange("keep_log_hours", keepLogHours, 24, 0, BuildConfig.MAX_HOURS));
  }
}
