package io.nut.core.cluster;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Work on an index that is under way, and what must be kept for it. A job may change the index only
 * while the index's state lists it.
 *
 * @param process who runs it, as pid@host
 * @param generations the numbers of those that it makes or reads
 * @param logPosition it needs the changes after this
 * @param loading what it wants the servers to load
 */
public record IndexJob(
    UUID token,
    Kind kind,
    String process,
    List<Long> generations,
    long logPosition,
    @Nullable Generation loading) {
  public enum Kind {
    BUILD,
    COMPACTION,
    RESTORE,
    PUBLISH,
    BACKUP;

    @JsonValue
    public String label() {
      return Ascii.toLowerCase(name());
    }
  }

  public IndexJob withLoading(Generation generation) {
    return new IndexJob(token, kind, process, generations, logPosition, generation);
  }
}
