package io.nut.lucene.search;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.nut.core.query.Query.Mode;
import io.nut.core.query.Query.Words;
import io.nut.core.query.WeightedField;
import io.nut.lucene.analysis.Thesaurus;
import io.nut.lucene.analysis.Token;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.IOFunction;

/**
 * Queries on analyzed text, for one search. Text that analysis leaves nothing of, such as a stop
 * word, gives none.
 */
final class WordQueries {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  /** The gap in "J. K.", which is closed so that the initials are one word. */
  private static final Pattern BETWEEN_INITIALS =
      Pattern.compile("(?<=(?<![\\p{L}\\d'’])\\p{IsLatin})\\.? +(?=\\p{IsLatin}[. ])");

  /** Correcting a word costs far more than finding it, and a long text has words to spare. */
  private static final int CORRECTED_WORDS = 12;

  private static final int NEIGHBOUR_PAIRS = 24;
  private static final int NEIGHBOUR_SLOP = 3;

  private final TextFields fields;
  private final Vocabulary vocabulary;
  private final LooseWords loose;

  /** One word's place in a query. */
  private record Typed(String text, Occur parts, boolean correct, boolean complete) {}

  WordQueries(TextFields fields, Vocabulary vocabulary, IntConsumer spend) {
    this.fields = fields;
    this.vocabulary = vocabulary;
    this.loose = new LooseWords(vocabulary, spend);
  }

  Optional<Query> words(Words words) throws IOException {
    Set<Mode> modes = words.modes();
    boolean plain =
        fields.thesaurus().isEmpty() && (modes.isEmpty() || modes.equals(Set.of(Mode.PROXIMITY)));
    Optional<Query> matching = plain ? anyTerm(words) : bySpan(words);
    return modes.contains(Mode.PROXIMITY)
        ? matching.map(query -> withNeighbours(query, words))
        : matching;
  }

  /**
   * A phrase of which analysis leaves nothing matches nothing, so that it never widens a filter.
   */
  Query phrase(String field, String text, int slop) {
    PhraseQuery.Builder phrase = new PhraseQuery.Builder().setSlop(slop);
    fields.analyze(field, text).stream()
        .filter(token -> !token.overlaps())
        .forEach(token -> phrase.add(token.term(), token.position()));
    return phrase.build();
  }

  private Optional<Query> anyTerm(Words words) {
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    for (WeightedField field : words.fields()) {
      for (Token token : fields.analyze(field.name(), words.text())) {
        any.add(boosted(new TermQuery(token.term()), field), Occur.SHOULD);
      }
    }
    return unlessEmpty(any);
  }

  /** Goes word by word, taking words that have a synonym together. */
  private Optional<Query> bySpan(Words words) throws IOException {
    Set<Mode> modes = words.modes();
    Occur occur = modes.contains(Mode.ALL_WORDS) ? Occur.MUST : Occur.SHOULD;
    boolean unfinished =
        modes.contains(Mode.PREFIX)
            && words.text().equals(CharMatcher.whitespace().trimTrailingFrom(words.text()));
    // A last letter that is still being typed is no initial.
    List<String> all =
        WORDS.splitToList(
            modes.contains(Mode.TYPOS)
                ? BETWEEN_INITIALS.matcher(words.text() + (unfinished ? "" : " ")).replaceAll(".")
                : words.text());
    BooleanQuery.Builder query = new BooleanQuery.Builder();
    int done = 0;
    for (Thesaurus.Span span : fields.thesaurus().spansOf(all)) {
      BooleanQuery.Builder asTyped = span.synonyms().isEmpty() ? query : new BooleanQuery.Builder();
      for (String word : span.words()) {
        done++;
        addWord(
            new Typed(
                word,
                occur,
                modes.contains(Mode.TYPOS) && done <= CORRECTED_WORDS && span.synonyms().isEmpty(),
                unfinished && done == all.size()),
            words.fields(),
            asTyped);
      }
      if (!span.synonyms().isEmpty()) {
        query.add(withSynonyms(unlessEmpty(asTyped), span.synonyms(), words.fields()), occur);
      }
    }
    return unlessEmpty(query);
  }

  /** A word that one field's analyzer drops is not required, as that field could be holding it. */
  private void addWord(Typed word, List<WeightedField> searched, BooleanQuery.Builder query)
      throws IOException {
    OptionalLong seen =
        word.correct() ? OptionalLong.of(frequency(word.text(), searched)) : OptionalLong.empty();
    BooleanQuery.Builder inSomeField = new BooleanQuery.Builder();
    boolean dropped = false;
    for (WeightedField field : searched) {
      Optional<Query> exact =
          parts(
              fields.analyze(field.name(), word.text()),
              word.parts(),
              token -> new TermQuery(token.term()));
      dropped |= exact.isEmpty();
      Optional<Query> found =
          word.correct() || word.complete() ? loosely(word, field.name(), seen, exact) : exact;
      found.ifPresent(part -> inSomeField.add(boosted(part, field), Occur.SHOULD));
    }
    Occur occur = dropped ? Occur.SHOULD : word.parts();
    unlessEmpty(inSomeField).ifPresent(part -> query.add(part, occur));
  }

  /** Stems are no use for this: "runni" starts no stem of "running". */
  private Optional<Query> loosely(
      Typed word, String field, OptionalLong seen, Optional<Query> exact) throws IOException {
    String written = fields.asWritten(field);
    if (exact.isEmpty() && !word.complete()) {
      return exact;
    }
    List<Token> tokens = fields.analyze(written, word.text());
    Optional<Query> variants =
        parts(
            tokens,
            word.parts(),
            token ->
                loose.variantsOf(
                    token.term(), seen, word.complete() && token.equals(tokens.getLast())));
    return written.equals(field) || exact.isEmpty() || variants.isEmpty()
        ? variants.or(() -> exact)
        : Optional.of(new DisjunctionMaxQuery(List.of(exact.get(), variants.get()), 0));
  }

  private long frequency(String word, List<WeightedField> searched) throws IOException {
    long sum = 0;
    for (WeightedField field : searched) {
      List<Token> tokens = fields.analyze(field.name(), word);
      long rarest = tokens.isEmpty() ? 0 : Long.MAX_VALUE;
      for (Token token : tokens) {
        rarest = Math.min(rarest, vocabulary.frequency(token.term()));
      }
      sum += rarest;
    }
    return sum;
  }

  private Query withSynonyms(
      Optional<Query> asTyped, Set<String> synonyms, List<WeightedField> searched) {
    List<Query> readings = new ArrayList<>(asTyped.stream().toList());
    for (String synonym : synonyms) {
      BooleanQuery.Builder inSomeField = new BooleanQuery.Builder();
      searched.forEach(
          field -> inSomeField.add(boosted(phrase(field.name(), synonym, 0), field), Occur.SHOULD));
      readings.add(inSomeField.build());
    }
    return new DisjunctionMaxQuery(readings, 0);
  }

  /** Pairs and not the whole text, so that part of a phrase counts too. They change no match. */
  private Query withNeighbours(Query matching, Words words) {
    BooleanQuery.Builder query = new BooleanQuery.Builder().add(matching, Occur.MUST);
    for (WeightedField field : words.fields()) {
      List<Token> tokens =
          fields.analyze(field.name(), words.text()).stream()
              .filter(token -> !token.overlaps())
              .limit(NEIGHBOUR_PAIRS + 1)
              .toList();
      for (int i = 1; i < tokens.size(); i++) {
        PhraseQuery.Builder pair = new PhraseQuery.Builder().setSlop(NEIGHBOUR_SLOP);
        tokens.subList(i - 1, i + 1).forEach(token -> pair.add(token.term(), token.position()));
        query.add(boosted(pair.build(), field), Occur.SHOULD);
      }
    }
    return query.build();
  }

  /** Both parts of "wi-fi" may be needed. A CJK pair only adds score: it may span two words. */
  private static Optional<Query> parts(
      List<Token> tokens, Occur occur, IOFunction<Token, Query> query) throws IOException {
    BooleanQuery.Builder parts = new BooleanQuery.Builder();
    for (Token token : tokens) {
      parts.add(query.apply(token), token.overlaps() ? Occur.SHOULD : occur);
    }
    return unlessEmpty(parts);
  }

  private static Query boosted(Query query, WeightedField field) {
    return field.boost() == 1 ? query : new BoostQuery(query, field.boost());
  }

  private static Optional<Query> unlessEmpty(BooleanQuery.Builder builder) {
    BooleanQuery query = builder.build();
    return switch (query.clauses().size()) {
      case 0 -> Optional.empty();
      case 1 -> Optional.of(query.clauses().getFirst().query());
      default -> Optional.of(query);
    };
  }
}
