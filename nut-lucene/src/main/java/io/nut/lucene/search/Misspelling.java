package io.nut.lucene.search;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.util.automaton.CompiledAutomaton;

/** The words that one typed word may have been meant as. */
final class Misspelling {
  private static final int LETTERS_FOR_ONE_EDIT = 4;
  private static final int LETTERS_FOR_TWO_EDITS = 8;
  private static final int LONGEST = 30;

  /** Of the close words in a field, this many of the commonest are taken. */
  private static final int CANDIDATES = 12;

  /** A close word, and how many edits away it is. */
  record Correction(Vocabulary.Entry entry, int edits) {}

  private final String word;

  /** For one edit, and then for two, as far as the word's length allows. */
  private final List<CompiledAutomaton> within = new ArrayList<>();

  /** Numbers and codes are not corrected: a digit more or less is another thing, not a slip. */
  Misspelling(String word) {
    this.word = word;
    int letters = word.codePointCount(0, word.length());
    boolean plain = letters <= LONGEST && word.codePoints().noneMatch(Character::isDigit);
    for (int needed : List.of(LETTERS_FOR_ONE_EDIT, LETTERS_FOR_TWO_EDITS)) {
      if (plain && letters >= needed) {
        within.add(
            FuzzyQuery.getFuzzyAutomaton(word, within.size() + 1, 0, /* transpositions= */ true));
      }
    }
  }

  List<Correction> correctionsIn(String field, Vocabulary vocabulary) throws IOException {
    Map<Term, Correction> found = new LinkedHashMap<>();
    for (int edits = 1; edits <= within.size(); edits++) {
      CompiledAutomaton automaton = within.get(edits - 1);
      for (Vocabulary.Entry entry :
          Iterables.concat(
              vocabulary.commonest(field, automaton, CANDIDATES),
              vocabulary.liveOnly(field, automaton))) {
        found.putIfAbsent(entry.term(), new Correction(entry, edits));
      }
    }
    found.remove(new Term(field, word));
    return List.copyOf(found.values());
  }
}
