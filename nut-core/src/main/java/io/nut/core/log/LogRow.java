package io.nut.core.log;

import java.util.List;

/** A row with its changes, no two of which have the same id. */
public record LogRow(LogEntry entry, List<Change> changes) {
  public long position() {
    return entry.position();
  }
}
