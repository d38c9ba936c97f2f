package io.nut.bench;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.nut.client.FacetCount;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Something that answers queries with the first ten documents, which it parses. */
interface Engine extends AutoCloseable {
  /** The corpus's documents. */
  record Entry(
      String id,
      String title,
      String body,
      String source,
      String topic,
      int words,
      String published) {}

  /**
   * One page.
   *
   * @param total exact up to 1,000, or altogether if that was asked for
   * @param facet the counts of the facet's first ten values
   */
  record Answer(long total, List<Entry> documents, List<Long> facet, boolean cached) {}

  static List<Long> countsOf(Map<String, List<FacetCount>> facets) {
    return facets.isEmpty()
        ? List.of()
        : Lists.transform(Iterables.getOnlyElement(facets.values()), FacetCount::count);
  }

  String name();

  CompletableFuture<Answer> search(BenchQuery query, boolean exactCount);

  @Override
  void close();
}
