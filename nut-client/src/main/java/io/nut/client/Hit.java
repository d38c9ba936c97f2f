package io.nut.client;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A document that matched.
 *
 * @param score its BM25 score; NaN if the search was sorted without {@link Sort#score}
 * @param highlights for each highlighted field in which the query's words stand, fragments of it as
 *     HTML: escaped, with those words in {@code <em>}
 * @param explanation how the score is made up, if the search asked
 */
public record Hit<T>(
    String id,
    float score,
    T doc,
    Map<String, List<String>> highlights,
    Optional<String> explanation) {
  public Hit(String id, float score, T doc) {
    this(id, score, doc, Map.of(), Optional.empty());
  }
}
