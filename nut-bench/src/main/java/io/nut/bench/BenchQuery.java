package io.nut.bench;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.nut.client.Filter;
import io.nut.client.Search;
import io.nut.client.Sort;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of tools/make-queries: Lucene syntax on the field body. */
record BenchQuery(
    @JsonProperty("class") String kind,
    String q,
    List<String> filter,
    @Nullable String sort,
    @Nullable String facet) {
  BenchQuery {
    filter = filter == null ? List.of() : filter;
  }

  Search toSearch() {
    Search search =
        Search.syntax(q)
            .fields("body")
            .filter(filter.stream().map(Filter::syntax).toArray(Filter[]::new));
    search = sort == null ? search : search.sort(Sort.parse(sort));
    return facet == null ? search : search.facet(facet);
  }
}
