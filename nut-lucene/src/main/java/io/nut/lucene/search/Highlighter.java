package io.nut.lucene.search;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeRangeSet;
import io.nut.core.query.Query;
import io.nut.core.query.Query.Bool;
import io.nut.core.query.Query.Exists;
import io.nut.core.query.Query.Mode;
import io.nut.core.query.Query.OnField;
import io.nut.core.query.Query.Words;
import io.nut.core.schema.Companion;
import io.nut.core.schema.FieldType;
import io.nut.core.search.Answer;
import io.nut.core.search.Task;
import io.nut.lucene.analysis.Analyzers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.memory.MemoryIndex;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.MatchesIterator;
import org.apache.lucene.search.ScoreMode;

/**
 * Finds a query's words in a page's texts. The texts are indexed in memory and searched with the
 * query itself, so whatever it matches is marked: stems, phrases, patterns, corrections, synonyms.
 */
final class Highlighter {
  /** Lucene counts no offsets in a field until it has a word, so each begins with this one. */
  private static final String FIRST_VALUE = "qqq";

  private final TextFields fields;
  private final Dictionary dictionary;

  Highlighter(TextFields fields, Dictionary dictionary) {
    this.fields = fields;
    this.dictionary = dictionary;
  }

  Answer.Texts highlight(Task.Highlighting task) throws IOException {
    Map<String, RangeSet<Integer>> marks = findMarks(task);
    Map<String, Integer> offsets = new HashMap<>();
    List<List<String>> texts = new ArrayList<>();
    for (Task.Passage passage : task.passages()) {
      Fragments fragments = new Fragments(task.fragmentSize());
      for (String value : passage.values()) {
        int start = offsets.getOrDefault(passage.field(), FIRST_VALUE.length() + 1);
        Range<Integer> own = Range.closedOpen(start, start + value.length());
        fragments.add(
            value,
            marks
                .getOrDefault(passage.field(), ImmutableRangeSet.of())
                .subRangeSet(own)
                .asRanges()
                .stream()
                .map(mark ->
                    new Fragments.Span(mark.lowerEndpoint() - start, mark.upperEndpoint() - start))
                .toList());
        // Lucene leaves a gap of one between a field's values.
        offsets.put(passage.field(), own.upperEndpoint() + 1);
      }
      texts.add(fragments.best(task.fragments()));
    }
    return new Answer.Texts(texts);
  }

  /** All passages of a field are the values of one document, so the query is expanded only once. */
  private Map<String, RangeSet<Integer>> findMarks(Task.Highlighting task) throws IOException {
    MemoryIndex index = new MemoryIndex(/* storeOffsets= */ true);
    Set<String> begun = new HashSet<>();
    for (Task.Passage passage : task.passages()) {
      for (String field : ImmutableSet.of(passage.field(), fields.asWritten(passage.field()))) {
        Analyzer analyzer = Analyzers.named(fields.schema().spec(field).analyzer());
        for (String value :
            Iterables.concat(
                begun.add(field) ? List.of(FIRST_VALUE) : List.of(), passage.values())) {
          index.addField(
              field, analyzer.tokenStream(field, value), Analyzers.GAP_BETWEEN_VALUES, 1);
        }
      }
    }
    IndexSearcher searcher = index.createSearcher();
    LeafReaderContext texts = searcher.getLeafContexts().getFirst();
    LuceneQueries queries =
        new LuceneQueries(fields, new Vocabulary(dictionary, List.of(texts.reader())));
    Map<String, RangeSet<Integer>> marks = new HashMap<>();
    for (Query part : wantedParts(task.query()).toList()) {
      Matches matches =
          searcher
              .createWeight(
                  searcher.rewrite(queries.translate(part)), ScoreMode.COMPLETE_NO_SCORES, 1)
              .matches(texts, 0);
      for (String field : matches == null ? List.<String>of() : matches) {
        RangeSet<Integer> ofField =
            marks.computeIfAbsent(Companion.originOf(field), unused -> TreeRangeSet.create());
        for (MatchesIterator match = requireNonNull(matches).getMatches(field);
            match != null && match.next(); ) {
          ofField.add(Range.closedOpen(match.startOffset(), match.endOffset()));
        }
      }
    }
    return marks;
  }

  /**
   * The parts that look for text, each on its own: the rest of the query may be in other fields.
   */
  private Stream<Query> wantedParts(Query query) {
    return switch (query) {
      case Bool bool ->
          Stream.concat(bool.must().stream(), bool.should().stream()).flatMap(this::wantedParts);
      case Words words ->
          Stream.of(
              new Words(
                  words.fields(),
                  words.text(),
                  Sets.intersection(words.modes(), Set.of(Mode.TYPOS, Mode.PREFIX))));
      case Exists exists -> Stream.empty();
      case OnField part ->
          fields.schema().type(part.field()) == FieldType.TEXT ? Stream.of(part) : Stream.empty();
      default -> query.children().stream().flatMap(this::wantedParts);
    };
  }
}
