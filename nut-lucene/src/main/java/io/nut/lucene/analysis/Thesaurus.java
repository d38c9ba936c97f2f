package io.nut.lucene.analysis;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.Schema;
import io.nut.core.schema.Synonyms;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A schema's synonyms, looked up by words without case or accents. Thread-safe. */
public final class Thesaurus {
  private final SetMultimap<List<String>, String> synonyms = LinkedHashMultimap.create();
  private final int longest;

  /** Some words of a query, and what else they find. */
  public record Span(List<String> words, Set<String> synonyms) {}

  public Thesaurus(Schema schema) {
    for (Synonyms line : schema.synonyms()) {
      for (String from : line.from()) {
        line.to().stream()
            .filter(to -> !to.equals(from))
            .forEach(to -> synonyms.put(keyOf(from), to));
      }
    }
    synonyms.removeAll(List.of());
    this.longest = synonyms.keySet().stream().mapToInt(List::size).max().orElse(0);
  }

  public boolean isEmpty() {
    return synonyms.isEmpty();
  }

  /** Cuts words into the longest runs that have synonyms, and single words that have none. */
  public List<Span> spansOf(List<String> words) {
    List<Span> spans = new ArrayList<>();
    for (int from = 0; from < words.size(); from += spans.getLast().words().size()) {
      Span span = new Span(words.subList(from, from + 1), Set.of());
      for (int to = from + 1; to <= Math.min(words.size(), from + longest); to++) {
        Set<String> found = synonyms.get(keyOf(String.join(" ", words.subList(from, to))));
        span = found.isEmpty() ? span : new Span(words.subList(from, to), found);
      }
      spans.add(span);
    }
    return spans;
  }

  private static List<String> keyOf(String text) {
    return Token.analyze(FieldSpec.STANDARD_ANALYZER, "", text).stream()
        .map(token -> token.term().text())
        .toList();
  }
}
