package io.nut.lucene.search;

import io.nut.core.Limits;
import io.nut.core.document.Value;
import io.nut.core.query.Query.All;
import io.nut.core.query.Query.Bool;
import io.nut.core.query.Query.Boost;
import io.nut.core.query.Query.ByField;
import io.nut.core.query.Query.Exists;
import io.nut.core.query.Query.Fuzzy;
import io.nut.core.query.Query.NumericRange;
import io.nut.core.query.Query.OneOf;
import io.nut.core.query.Query.Phrase;
import io.nut.core.query.Query.Prefix;
import io.nut.core.query.Query.Regex;
import io.nut.core.query.Query.TextRange;
import io.nut.core.query.Query.Wildcard;
import io.nut.core.query.Query.Words;
import io.nut.core.schema.Schema;
import io.nut.lucene.bitmap.NumberRangeQuery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.document.LongField;
import org.apache.lucene.index.Term;
import org.apache.lucene.queries.function.FunctionScoreQuery;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.FieldExistsQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;

/** Turns Nut's queries into Lucene's, for one search. */
final class LuceneQueries {
  static {
    IndexSearcher.setMaxClauseCount(Limits.QUERY_CLAUSES);
  }

  /** So few values of a keyword are spelled out as terms, which bitmaps can run. */
  private static final int FEW_VALUES = 8;

  private final Schema schema;
  private final Vocabulary vocabulary;
  private final WordQueries words;
  private final PatternQueries patterns;
  private int expandedTerms;

  LuceneQueries(TextFields fields, Vocabulary vocabulary) {
    this.schema = fields.schema();
    this.vocabulary = vocabulary;
    this.words = new WordQueries(fields, vocabulary, this::spend);
    this.patterns = new PatternQueries(schema);
  }

  static Query filtered(Query scored, List<Query> filters) {
    if (filters.isEmpty()) {
      return scored;
    }
    BooleanQuery.Builder filtered = new BooleanQuery.Builder().add(scored, Occur.MUST);
    filters.forEach(filter -> filtered.add(filter, Occur.FILTER));
    return filtered.build();
  }

  Query translate(io.nut.core.query.Query query) throws IOException {
    return unlessEmpty(query).orElse(MatchNoDocsQuery.INSTANCE);
  }

  List<Query> translate(List<io.nut.core.query.Query> queries) throws IOException {
    List<Query> translated = new ArrayList<>(queries.size());
    for (var query : queries) {
      translated.add(translate(query));
    }
    return translated;
  }

  private void spend(int terms) {
    expandedTerms += terms;
    if (expandedTerms > Limits.QUERY_CLAUSES) {
      throw new IndexSearcher.TooManyClauses();
    }
  }

  /** Empty if analysis leaves nothing of the query; an operator then does without it. */
  private Optional<Query> unlessEmpty(io.nut.core.query.Query query) throws IOException {
    return switch (query) {
      case Words plain -> words.words(plain);
      case ByField(var inner, String field, float weight) ->
          unlessEmpty(inner)
              .map(q -> FunctionScoreQuery.boostByValue(q, new FieldBoost(field, schema, weight)));
      case Phrase(String field, String text, int slop) ->
          Optional.of(words.phrase(field, text, slop));
      case Bool bool -> combine(bool);
      case Boost(var inner, float factor) -> unlessEmpty(inner).map(q -> new BoostQuery(q, factor));
      case All() -> Optional.of(MatchAllDocsQuery.INSTANCE);
      case OneOf(String field, List<Value> values) -> Optional.of(oneOf(field, values));
      case NumericRange range ->
          Optional.of(
              range.min() > range.max() ? MatchNoDocsQuery.INSTANCE : new NumberRangeQuery(range));
      case TextRange(String field, var lower, var upper) ->
          Optional.of(patterns.range(field, lower, upper));
      case Prefix(String field, String prefix) -> Optional.of(patterns.prefix(field, prefix));
      case Wildcard(String field, String pattern) -> Optional.of(patterns.wildcard(field, pattern));
      case Regex(String field, String pattern) -> Optional.of(patterns.regex(field, pattern));
      case Fuzzy(String field, String word, int edits) -> {
        spend(FuzzyExpansion.TERMS);
        yield Optional.of(FuzzyExpansion.expand(patterns.folded(field, word), edits, vocabulary));
      }
      case Exists(String field) -> Optional.of(new OpaqueQuery(new FieldExistsQuery(field)));
    };
  }

  private Optional<Query> combine(Bool bool) throws IOException {
    BooleanQuery.Builder builder = new BooleanQuery.Builder();
    int positive =
        add(builder, bool.must(), Occur.MUST) + add(builder, bool.should(), Occur.SHOULD);
    int negative = add(builder, bool.mustNot(), Occur.MUST_NOT);
    if (bool.must().isEmpty() && bool.should().isEmpty()) {
      return Optional.of(builder.add(MatchAllDocsQuery.INSTANCE, Occur.FILTER).build());
    }
    return positive + negative == 0 ? Optional.empty() : Optional.of(builder.build());
  }

  private int add(BooleanQuery.Builder builder, List<io.nut.core.query.Query> queries, Occur occur)
      throws IOException {
    int added = 0;
    for (var query : queries) {
      Optional<Query> clause = unlessEmpty(query);
      if (clause.isPresent()) {
        builder.add(clause.get(), occur);
        added++;
      }
    }
    return added;
  }

  private Query oneOf(String field, List<Value> values) {
    if (schema.type(field).isNumeric()) {
      long[] numbers = values.stream().mapToLong(value -> ((Value.Numeric) value).bits()).toArray();
      return numbers.length == 1
          ? new NumberRangeQuery(new NumericRange(field, numbers[0], numbers[0]))
          : new OpaqueQuery(LongField.newSetQuery(field, numbers));
    }
    List<BytesRef> terms =
        values.stream().map(value -> new BytesRef(((Value.Text) value).text())).toList();
    if (field.equals(Schema.ID_FIELD) || terms.isEmpty() || terms.size() > FEW_VALUES) {
      return new TermInSetQuery(field, terms);
    }
    if (terms.size() == 1) {
      return new TermQuery(new Term(field, terms.getFirst()));
    }
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    terms.forEach(term -> any.add(new TermQuery(new Term(field, term)), Occur.SHOULD));
    return new ConstantScoreQuery(any.build());
  }
}
