package io.nut.client;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a cluster is doing.
 *
 * @param redundant whether every slot has a runner, every spare is there, and all are loaded
 * @param problems in words, everything that keeps the cluster from being healthy
 */
public record ClusterStatus(
    Health health,
    boolean redundant,
    List<String> problems,
    List<GroupStatus> groups,
    List<ServerStatus> servers,
    List<IndexStatus> indexes) {

  public enum Health {
    @JsonProperty("healthy")
    HEALTHY,
    /** Every search can be answered, with less to fall back on than there should be. */
    @JsonProperty("degraded")
    DEGRADED,
    /** Some searches fail. */
    @JsonProperty("unavailable")
    UNAVAILABLE
  }

  public enum Role {
    @JsonProperty("running")
    RUNNING,
    @JsonProperty("spare")
    SPARE
  }

  /** {@code spares} are those alive, of {@code expectedSpares}. */
  public record GroupStatus(String name, List<SlotStatus> slots, int spares, int expectedSpares) {}

  /**
   * One slot of a group.
   *
   * @param hot whether it is kept for level 1
   * @param runner the id of the server with its lock; null if it is vacant
   * @param standbys the other servers that have it loaded
   */
  public record SlotStatus(int slot, boolean hot, @Nullable String runner, List<String> standbys) {}

  /**
   * One live server.
   *
   * @param slots the one it runs or, for a spare, those it stands by for
   * @param loaded the slots it can answer for now
   */
  public record ServerStatus(
      String id,
      String group,
      Role role,
      List<Integer> slots,
      List<Integer> loaded,
      String address,
      long pid) {}

  /**
   * One published index.
   *
   * @param documents with the live writes, if the index can be searched
   * @param unindexedValues fields of live documents that do not fit the schema, and are only stored
   * @param shards in each level
   * @param copies of the shard that has fewest
   */
  public record IndexStatus(
      String name,
      long generation,
      long documents,
      long unindexedValues,
      int shards,
      int levels,
      int copies,
      Instant built) {}
}
