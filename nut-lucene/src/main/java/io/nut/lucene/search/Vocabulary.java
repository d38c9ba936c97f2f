package io.nut.lucene.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.CompiledAutomaton;

/**
 * The terms that one search can expand words to: the dictionary's, and those that only the live
 * documents at hand have. Whether a term is taken never depends on which shards are searched.
 */
record Vocabulary(Dictionary dictionary, List<LeafReader> liveSegments) {
  /** {@code frequency} is in the generation, and so 0 for a term of live documents alone. */
  record Entry(Term term, long frequency) {}

  private static final Comparator<Entry> COMMONEST =
      Comparator.comparingLong(Entry::frequency).reversed().thenComparing(Entry::term);

  long frequency(Term term) throws IOException {
    return dictionary.reader().totalTermFreq(term);
  }

  /** The dictionary's commonest terms that an automaton accepts. */
  List<Entry> commonest(String field, CompiledAutomaton automaton, int size) throws IOException {
    java.util.PriorityQueue<Entry> kept = new java.util.PriorityQueue<>(COMMONEST.reversed());
    Terms terms = MultiTerms.getTerms(dictionary.reader(), field);
    TermsEnum accepted =
        terms == null || size == 0 ? TermsEnum.EMPTY : automaton.getTermsEnum(terms);
    while (accepted.next() != null) {
      if (kept.size() < size || accepted.totalTermFreq() > kept.element().frequency()) {
        kept.add(new Entry(new Term(field, accepted.term()), accepted.totalTermFreq()));
      }
      if (kept.size() > size) {
        kept.remove();
      }
    }
    return kept.stream().sorted(COMMONEST).toList();
  }

  /** Every term that an automaton accepts and the dictionary lacks. */
  List<Entry> liveOnly(String field, CompiledAutomaton automaton) throws IOException {
    SortedSet<Term> found = new TreeSet<>();
    for (LeafReader segment : liveSegments) {
      Terms terms = segment.terms(field);
      for (TermsEnum accepted = terms == null ? TermsEnum.EMPTY : automaton.getTermsEnum(terms);
          accepted.next() != null; ) {
        found.add(new Term(field, accepted.term()));
      }
    }
    List<Entry> entries = new ArrayList<>();
    for (Term term : found) {
      if (frequency(term) == 0) {
        entries.add(new Entry(term, 0));
      }
    }
    return entries;
  }

  static CompiledAutomaton startingWith(BytesRef prefix) {
    return new CompiledAutomaton(
        PrefixQuery.toAutomaton(prefix),
        /* finite= */ false,
        /* simplify= */ true,
        /* isBinary= */ true);
  }
}
