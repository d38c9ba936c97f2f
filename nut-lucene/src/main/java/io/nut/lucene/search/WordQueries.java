package io.nut.lucene.search;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.nut.core.query.WeightedField;
import io.nut.core.schema.Schema;
import io.nut.lucene.analysis.Token;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/**
 * Queries on analyzed text. Text that analysis leaves nothing of, such as a stop word, gives none.
 */
final class WordQueries {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  private final Schema schema;

  WordQueries(Schema schema) {
    this.schema = schema;
  }

  Optional<Query> anyWord(List<WeightedField> fields, String text) {
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    for (WeightedField field : fields) {
      for (Token token : Token.analyze(schema, field.name(), text)) {
        any.add(boosted(new TermQuery(token.term()), field), Occur.SHOULD);
      }
    }
    return unlessEmpty(any);
  }

  /** A word that one field's analyzer drops is not required, as that field could be holding it. */
  Optional<Query> everyWord(List<WeightedField> fields, String text) {
    BooleanQuery.Builder every = new BooleanQuery.Builder();
    for (String word : WORDS.split(text)) {
      BooleanQuery.Builder inSomeField = new BooleanQuery.Builder();
      boolean dropped = false;
      for (WeightedField field : fields) {
        Optional<Query> parts = allParts(field.name(), word);
        parts.ifPresent(query -> inSomeField.add(boosted(query, field), Occur.SHOULD));
        dropped |= parts.isEmpty();
      }
      Occur occur = dropped ? Occur.SHOULD : Occur.MUST;
      unlessEmpty(inSomeField).ifPresent(query -> every.add(query, occur));
    }
    return unlessEmpty(every);
  }

  /**
   * A phrase of which analysis leaves nothing matches nothing, so that it never widens a filter.
   */
  Query phrase(String field, String text, int slop) {
    List<Token> tokens = Token.analyze(schema, field, text);
    PhraseQuery.Builder phrase = new PhraseQuery.Builder().setSlop(slop);
    tokens.stream()
        .filter(token -> !token.overlaps())
        .forEach(token -> phrase.add(token.term(), token.position()));
    return phrase.build();
  }

  /** Both parts of "wi-fi" are needed. A CJK pair only adds score: it may span two words. */
  private Optional<Query> allParts(String field, String word) {
    BooleanQuery.Builder parts = new BooleanQuery.Builder();
    for (Token token : Token.analyze(schema, field, word)) {
      parts.add(new TermQuery(token.term()), token.overlaps() ? Occur.SHOULD : Occur.MUST);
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
