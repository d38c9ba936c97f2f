package io.nut.cli;

import static java.util.stream.Collectors.joining;

import io.nut.client.Filter;
import io.nut.client.Search;
import io.nut.client.Sort;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.apache.lucene.document.DoubleField;
import org.apache.lucene.document.LongField;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.FieldExistsQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.SortedNumericSelector;
import org.apache.lucene.search.SortedNumericSortField;
import org.apache.lucene.search.SortedSetSelector;
import org.apache.lucene.search.SortedSetSortField;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.WildcardQuery;

/**
 * Random searches, each said twice: to Nut as a user would, and as Lucene objects for the oracle.
 */
final class RandomSearches {
  record Clause(String syntax, Query lucene) {
    @Override
    public String toString() {
      return syntax;
    }
  }

  record Key(Sort sort, SortField lucene) {}

  record Asked(
      Search search, Query query, List<SortField> sort, List<String> facets, boolean exact) {
    @Override
    public String toString() {
      return search.toString();
    }
  }

  private record Text(Search search, Query lucene) {}

  private static final Arbitrary<String> WORD =
      Arbitraries.oneOf(
          Arbitraries.of(Oracle.WORDS.subList(0, 4)),
          Arbitraries.of(Oracle.WORDS),
          Arbitraries.of(Oracle.WORDS),
          Arbitraries.of("wzzz", "wbaa"));
  private static final Arbitrary<String> TEXT_FIELD = Arbitraries.of("body", "body", "title");

  private RandomSearches() {}

  static Arbitrary<Asked> searches() {
    return Combinators.combine(
            texts(),
            filters(),
            sorts(),
            Arbitraries.of(
                List.<String>of(), List.<String>of(), List.of("tag"), List.of("n", "tag")),
            Arbitraries.of(false, false, true))
        .as(RandomSearches::combine);
  }

  private static Asked combine(
      Text text, List<Clause> drawn, List<Key> sort, List<String> facets, boolean exact) {
    BooleanQuery.Builder query = new BooleanQuery.Builder().add(text.lucene(), Occur.MUST);
    // Lucene would take a filter on a word for that word's clause in a fuzzy query.
    List<Clause> filters =
        text.lucene() instanceof FuzzyQuery
            ? drawn.stream()
                .filter(filter -> !filter.syntax().matches(".*(body|title):.*"))
                .toList()
            : drawn;
    filters.forEach(filter -> query.add(filter.lucene(), Occur.FILTER));
    Search search =
        text.search()
            .filter(
                filters.stream()
                    .map(filter -> Filter.syntax(filter.syntax()))
                    .toArray(Filter[]::new))
            .sort(sort.stream().map(Key::sort).toArray(Sort[]::new))
            .facet(facets.toArray(String[]::new))
            .facetSize(4);
    List<SortField> keys =
        sort.isEmpty() ? List.of(SortField.FIELD_SCORE) : sort.stream().map(Key::lucene).toList();
    return new Asked(
        exact ? search.exactCount() : search,
        query.build(),
        keys,
        facets,
        exact || !facets.isEmpty());
  }

  private static Arbitrary<List<Clause>> filters() {
    return Arbitraries.oneOf(Arbitraries.just(List.of()), clauses().list().ofMaxSize(2));
  }

  private static Arbitrary<Text> texts() {
    Arbitrary<Text> plain =
        WORD.list()
            .ofMaxSize(4)
            .map(words ->
                new Text(
                    Search.text(String.join(" ", words)),
                    words.isEmpty() ? MatchAllDocsQuery.INSTANCE : anyWord(words)));
    Arbitrary<Text> all =
        WORD.list()
            .ofMinSize(1)
            .ofMaxSize(3)
            .map(words ->
                new Text(Search.text(String.join(" ", words)).matchAll(), everyWord(words)));
    Arbitrary<Text> syntax =
        clauses().map(clause -> new Text(Search.syntax(clause.syntax()), clause.lucene()));
    return Arbitraries.oneOf(plain, all, syntax, syntax);
  }

  private static Query anyWord(List<String> words) {
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    for (String word : words) {
      any.add(new BoostQuery(new TermQuery(new Term("title", word)), 2), Occur.SHOULD)
          .add(new TermQuery(new Term("body", word)), Occur.SHOULD);
    }
    return any.build();
  }

  private static Query everyWord(List<String> words) {
    BooleanQuery.Builder every = new BooleanQuery.Builder();
    words.forEach(word -> every.add(anyWord(List.of(word)), Occur.MUST));
    return every.build();
  }

  /**
   * A fuzzy word stands alone: beside its own plain form, Lucene would take the two for one clause.
   */
  private static Arbitrary<Clause> clauses() {
    Arbitrary<Clause> fuzzy =
        Combinators.combine(TEXT_FIELD, WORD, Arbitraries.integers().between(1, 2))
            .as((field, word, edits) ->
                new Clause(
                    field + ":" + word + "~" + edits,
                    new FuzzyQuery(new Term(field, word), edits)));
    return Arbitraries.oneOf(
        leaves(),
        groups(leaves()),
        groups(leaves()),
        groups(Arbitraries.oneOf(leaves(), groups(leaves()))),
        fuzzy);
  }

  private static Arbitrary<Clause> groups(Arbitrary<Clause> members) {
    return Combinators.combine(Arbitraries.of("", "", "+", "-"), members)
        .as(Map::entry)
        .list()
        .ofMinSize(2)
        .ofMaxSize(3)
        .map(signed -> {
          BooleanQuery.Builder group = new BooleanQuery.Builder();
          signed.forEach(member ->
              group.add(
                  member.getValue().lucene(),
                  Map.of("", Occur.SHOULD, "+", Occur.MUST, "-", Occur.MUST_NOT)
                      .get(member.getKey())));
          if (signed.stream().allMatch(member -> member.getKey().equals("-"))) {
            group.add(MatchAllDocsQuery.INSTANCE, Occur.FILTER);
          }
          return new Clause(
              signed.stream()
                  .map(member -> member.getKey() + member.getValue().syntax())
                  .collect(joining(" ", "(", ")")),
              group.build());
        });
  }

  private static Arbitrary<Clause> leaves() {
    Arbitrary<Clause> term =
        Combinators.combine(TEXT_FIELD, WORD)
            .as((field, word) ->
                new Clause(field + ":" + word, new TermQuery(new Term(field, word))));
    Arbitrary<Integer> low = Arbitraries.integers().between(-25, 99);
    Arbitrary<Integer> span = Arbitraries.integers().between(0, 60);
    return Arbitraries.oneOf(
        term,
        term,
        term.map(
            clause -> new Clause(clause.syntax() + "^2.5", new BoostQuery(clause.lucene(), 2.5f))),
        Combinators.combine(WORD, WORD, Arbitraries.of(0, 2))
            .as((a, b, slop) ->
                new Clause(
                    "body:\"%s %s\"~%d".formatted(a, b, slop),
                    new PhraseQuery(slop, "body", a, b))),
        WORD.map(word ->
            new Clause(
                "body:" + word.substring(0, 3) + "*",
                new PrefixQuery(new Term("body", word.substring(0, 3))))),
        WORD.map(word ->
            new Clause(
                "title:w?" + word.substring(2),
                new WildcardQuery(new Term("title", "w?" + word.substring(2))))),
        Arbitraries.of(Oracle.TAGS)
            .map(tag -> new Clause("tag:\"" + tag + "\"", new TermQuery(new Term("tag", tag)))),
        Arbitraries.of("tag", "n", "price")
            .map(field -> new Clause(field + ":*", new FieldExistsQuery(field))),
        Combinators.combine(low, span)
            .as((from, length) ->
                new Clause(
                    "n:[%d TO %d]".formatted(from, from + length),
                    LongField.newRangeQuery("n", from, from + length))),
        Combinators.combine(low, span)
            .as((from, length) ->
                new Clause(
                    "price:[%d TO %d]".formatted(from, from + length),
                    DoubleField.newRangeQuery("price", from, from + length))),
        Combinators.combine(low, span)
            .as((from, length) ->
                new Clause(
                    "day:[%s TO %s]"
                        .formatted(LocalDate.ofEpochDay(from), LocalDate.ofEpochDay(from + length)),
                    LongField.newRangeQuery("day", from, from + length))));
  }

  private static Arbitrary<List<Key>> sorts() {
    Arbitrary<Key> key =
        Combinators.combine(
                Arbitraries.of("tag", "n", "price", "day", "_score", "id"),
                Arbitraries.of(true, false))
            .as(RandomSearches::key);
    return Arbitraries.oneOf(
        Arbitraries.just(List.of()),
        Arbitraries.just(List.of(key("day", true))),
        key.list().ofMaxSize(3));
  }

  private static Key key(String field, boolean descending) {
    SortedNumericSelector.Type extreme =
        descending ? SortedNumericSelector.Type.MAX : SortedNumericSelector.Type.MIN;
    SortField lucene =
        switch (field) {
          case "_score" -> new SortField(null, SortField.Type.SCORE, !descending);
          case "id" -> new SortField(field, SortField.Type.STRING, descending);
          case "tag" ->
              new SortedSetSortField(
                  field,
                  descending,
                  descending ? SortedSetSelector.Type.MAX : SortedSetSelector.Type.MIN,
                  descending ? SortField.STRING_FIRST : SortField.STRING_LAST);
          case "price" ->
              new SortedNumericSortField(
                  field,
                  SortField.Type.DOUBLE,
                  descending,
                  extreme,
                  descending ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
          default ->
              new SortedNumericSortField(
                  field,
                  SortField.Type.LONG,
                  descending,
                  extreme,
                  descending ? Long.MIN_VALUE : Long.MAX_VALUE);
        };
    return new Key(new Sort(field, descending), lucene);
  }
}
