package io.nut.core.cluster;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a search server says of itself.
 *
 * @param instance unique to this run of the server
 * @param slot the slot whose lock it holds; null for a spare
 * @param wantedSlots the slots that it means to have loaded: its own, and those it stands by for
 * @param loadedSlots those of them whose current shards are all loaded
 * @param copies for each generation it knows of, the shards that are verified and warm
 */
public record ServerAdvert(
    String id,
    String instance,
    String group,
    String address,
    long pid,
    @Nullable Integer slot,
    List<Integer> wantedSlots,
    List<Integer> loadedSlots,
    List<Copy> copies) {

  /**
   * A server's part of one generation.
   *
   * @param complete whether it has all that it wants
   * @param problem why its last try to load one of the rest failed
   * @param misfits by shard, how many values of live writes do not fit the schema
   */
  public record Copy(
      GenerationId generation,
      List<Integer> shards,
      boolean complete,
      @Nullable String problem,
      Map<Integer, Long> misfits) {
    public Copy {
      misfits = requireNonNullElse(misfits, Map.of());
    }
  }

  /** Whether it has a slot's lock and can answer for that slot. */
  @JsonIgnore
  public boolean isRunningWarm() {
    return slot != null && loadedSlots.contains(slot);
  }

  public Optional<Copy> copyOf(GenerationId generation) {
    return copies.stream().filter(copy -> copy.generation().equals(generation)).findFirst();
  }

  public List<Integer> shardsOf(GenerationId generation) {
    return copyOf(generation).map(Copy::shards).orElse(List.of());
  }

  public boolean hasFinishedLoading(GenerationId generation) {
    return copyOf(generation).map(Copy::complete).orElse(false);
  }

  public Optional<String> problemWith(GenerationId generation) {
    return copyOf(generation).map(Copy::problem);
  }
}
