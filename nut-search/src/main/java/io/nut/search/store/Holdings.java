package io.nut.search.store;

import io.nut.core.cluster.ServerAdvert;
import java.util.List;

/** What a server has ready, in the terms of its {@link ServerAdvert}. */
public record Holdings(List<Integer> loadedSlots, List<ServerAdvert.Copy> copies) {
  static final Holdings NONE = new Holdings(List.of(), List.of());
}
