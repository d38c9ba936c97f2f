package io.nut.core.cluster;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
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
 * @param problems why shards that it should hold are not loaded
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
    List<Copy> copies,
    List<String> problems) {

  /** With {@code complete}, the server is not waiting to load more of this generation. */
  public record Copy(GenerationId generation, List<Integer> shards, boolean complete) {}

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
}
