package io.nut.core.calls;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One finished call.
 *
 * @param outcome {@link #OK} or an error code
 * @param hits the total of a search's matches
 * @param search gives the whole search in words, and is asked only if that was slow
 */
public record CallRecord(
    String application,
    String operation,
    String index,
    String outcome,
    long bytes,
    long nanos,
    @Nullable Long hits,
    @Nullable String query,
    @Nullable Supplier<String> search) {
  public static final String OK = "ok";
}
