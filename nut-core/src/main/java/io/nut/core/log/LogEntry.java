package io.nut.core.log;

import java.time.Instant;
import java.util.UUID;

/**
 * What the log keeps of a row for good, also after its changes are trimmed.
 *
 * @param time when it was appended, by HBase's clock
 * @param token unique to the batch, so that a writer can tell whether the row is its own
 */
public record LogEntry(long position, Instant time, UUID token, long puts, long deletes) {
  /** Stands before the first row. */
  public static final LogEntry START = new LogEntry(0, Instant.EPOCH, new UUID(0, 0), 0, 0);

  public long changes() {
    return puts + deletes;
  }
}
