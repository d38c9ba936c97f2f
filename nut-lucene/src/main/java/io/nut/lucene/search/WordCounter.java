package io.nut.lucene.search;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.nut.core.Limits;
import io.nut.core.search.Counts;
import io.nut.core.search.Task;
import io.nut.lucene.analysis.Token;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.internal.hppc.IntHashSet;
import org.apache.lucene.search.ConjunctionUtils;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.SimpleCollector;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.jspecify.annotations.Nullable;

/**
 * Counts, for each word that a typed one might stand for, the matches that have it in some field.
 */
final class WordCounter extends SimpleCollector {

  private final List<String> fields;

  /** Each candidate, with how many edits away it is; a completion counts as none. */
  private final SortedMap<BytesRef, Integer> candidates = new TreeMap<>();

  private final Map<String, BytesRef> previousByField = new HashMap<>();
  private final Map<BytesRef, Long> counts = new HashMap<>();
  private final SortedMap<BytesRef, Long> following = new TreeMap<>();
  private @Nullable LeafReader segment;
  private FixedBitSet matches = new FixedBitSet(0);

  WordCounter(Task.WordCount task, TextFields text, Vocabulary vocabulary) throws IOException {
    this.fields = task.fields().stream().map(text::asWritten).toList();
    Map<String, Misspelling> misspellings = new HashMap<>();
    for (String field : fields) {
      List<Token> tokens = text.analyze(field, task.word());
      if (tokens.isEmpty() || tokens.getLast().term().bytes().length > Limits.PATTERN_CHARACTERS) {
        continue;
      }
      text.analyze(field, task.previous()).stream()
          .filter(token -> !token.overlaps())
          .forEach(token -> previousByField.put(field, token.term().bytes()));
      Term word = tokens.getLast().term();
      candidates.put(word.bytes(), 0);
      if (task.completions() > 0) {
        CompiledAutomaton starting = Vocabulary.startingWith(word.bytes());
        Iterables.concat(
                vocabulary.commonest(field, starting, task.completions()),
                vocabulary.liveOnly(field, starting))
            .forEach(entry -> candidates.put(entry.term().bytes(), 0));
      }
      if (task.corrections()) {
        misspellings
            .computeIfAbsent(word.text(), Misspelling::new)
            .correctionsIn(field, vocabulary)
            .forEach(correction ->
                candidates.merge(correction.entry().term().bytes(), correction.edits(), Math::min));
      }
    }
  }

  /** As {@link Task.WordCount} describes. */
  List<Counts> counts() {
    List<Counts.Builder> byEdits =
        Stream.generate(Counts.Builder::new).limit(Task.WordCount.LISTS).toList();
    candidates.forEach((word, edits) -> {
      long count = counts.getOrDefault(word, 0L);
      if (count > 0) {
        byEdits.get(edits).add(word.bytes, word.offset, word.length, count);
      }
    });
    following.forEach((word, count) ->
        byEdits.get(Task.WordCount.FOLLOWING).add(word.bytes, word.offset, word.length, count));
    return byEdits.stream().map(Counts.Builder::build).toList();
  }

  @Override
  public ScoreMode scoreMode() {
    return ScoreMode.COMPLETE_NO_SCORES;
  }

  @Override
  protected void doSetNextReader(LeafReaderContext leaf) {
    segment = leaf.reader();
    matches = new FixedBitSet(leaf.reader().maxDoc());
  }

  @Override
  public void collect(int doc) {
    matches.set(doc);
  }

  @Override
  public void collectRange(int from, int to) {
    matches.set(from, to);
  }

  @Override
  public void finish() throws IOException {
    int matching = matches.cardinality();
    List<TermsEnum> terms = new ArrayList<>();
    for (String field : fields) {
      terms.add(Terms.getTerms(requireNonNull(segment), field).iterator());
    }
    for (BytesRef word : matching == 0 ? Set.<BytesRef>of() : candidates.keySet()) {
      List<PostingsEnum> postings = new ArrayList<>();
      for (TermsEnum field : terms) {
        if (field.seekExact(word)) {
          postings.add(field.postings(null, PostingsEnum.NONE));
        }
      }
      long count = countInAny(postings, new BitSetIterator(matches, matching));
      counts.merge(word, count, Long::sum);
      long adjacent = count == 0 || previousByField.isEmpty() ? 0 : countFollowing(word, matching);
      if (adjacent > 0) {
        following.merge(word, adjacent, Long::sum);
      }
    }
  }

  private long countFollowing(BytesRef word, int matching) throws IOException {
    IntHashSet documents = new IntHashSet();
    for (Map.Entry<String, BytesRef> previous : previousByField.entrySet()) {
      PostingsEnum first =
          requireNonNull(segment)
              .postings(new Term(previous.getKey(), previous.getValue()), PostingsEnum.POSITIONS);
      PostingsEnum second =
          segment.postings(new Term(previous.getKey(), word), PostingsEnum.POSITIONS);
      if (first != null && second != null) {
        DocIdSetIterator both =
            ConjunctionUtils.intersectIterators(
                List.of(first, second, new BitSetIterator(matches, matching)));
        for (int doc = both.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = both.nextDoc()) {
          if (areAdjacent(first, second)) {
            documents.add(doc);
          }
        }
      }
    }
    return documents.size();
  }

  private static boolean areAdjacent(PostingsEnum first, PostingsEnum second) throws IOException {
    int at = -1;
    for (int firsts = first.freq(), seconds = second.freq(); firsts > 0; firsts--) {
      int wanted = first.nextPosition() + 1;
      for (; at < wanted && seconds > 0; seconds--) {
        at = second.nextPosition();
      }
      if (at == wanted) {
        return true;
      }
    }
    return false;
  }

  private static long countInAny(List<PostingsEnum> postings, DocIdSetIterator matching)
      throws IOException {
    long count = 0;
    for (int doc = matching.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; ) {
      int next = DocIdSetIterator.NO_MORE_DOCS;
      for (PostingsEnum field : postings) {
        next = Math.min(next, field.docID() < doc ? field.advance(doc) : field.docID());
      }
      count += next == doc ? 1 : 0;
      doc = next == doc ? matching.nextDoc() : matching.advance(next);
    }
    return count;
  }
}
