package io.nut.core.config;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * The {@code logs} section.
 *
 * @param directory for the request log, the slow log and the process's own; null for none of them
 * @param queryText whether what people search for is written down
 * @param slowMillis a search that takes this long goes to the slow log too
 * @param keepDays older files are deleted
 * @param keepMegabytes and so are the oldest rotated files of a log that has more than this
 */
public record LogsConfig(
    @Nullable String directory,
    boolean queryText,
    int slowMillis,
    int keepDays,
    int keepMegabytes) {
  public static final LogsConfig DEFAULT = of(null, null, null, null, null);

  /** Checks the values, and puts defaults in the place of nulls. */
  @JsonCreator
  public static LogsConfig of(
      @JsonProperty("directory") @Nullable String directory,
      @JsonProperty("query_text") @Nullable Boolean queryText,
      @JsonProperty("slow_millis") @Nullable Integer slowMillis,
      @JsonProperty("keep_days") @Nullable Integer keepDays,
      @JsonProperty("keep_megabytes") @Nullable Integer keepMegabytes) {
    return new LogsConfig(
        directory,
        requireNonNullElse(queryText, false),
        NutConfig.checkRange("slow_millis", slowMillis, 500, 0, Integer.MAX_VALUE),
        NutConfig.checkRange("keep_days", keepDays, 14, 1, 36_500),
        NutConfig.checkRange("keep_megabytes", keepMegabytes, 1024, 32, Integer.MAX_VALUE));
  }
}
