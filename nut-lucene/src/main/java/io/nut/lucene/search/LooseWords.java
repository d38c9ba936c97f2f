package io.nut.lucene.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/**
 * What a typed word matches besides itself: its corrections, its completions and other spellings of
 * its initials. A document scores by the best of them, and each scores below the word itself. For
 * one search.
 */
final class LooseWords {
  /** A word in no more documents than this may be a slip that the index shares. */
  private static final int RARE = 2;

  /** Such a word gives way only to ones that are this much commoner. */
  private static final int TIMES_COMMONER = 10;

  private static final float PER_EDIT = 0.6f;
  private static final float INITIALS = 0.9f;
  private static final float COMPLETION = 0.8f;

  /** So many of the commonest completions are scored as words, and the rest alike and lower. */
  private static final int SCORED_COMPLETIONS = 12;

  private static final float OTHER_COMPLETIONS = 0.05f;
  private static final Pattern DOTTED_INITIALS = Pattern.compile("\\p{L}(\\.\\p{L})+");
  private static final Pattern PLAIN_INITIALS = Pattern.compile("\\p{IsLatin}{2,3}");

  private final Vocabulary vocabulary;
  private final IntConsumer spend;
  private final Map<String, Misspelling> misspellings = new HashMap<>();

  /**
   * {@code spend} is told of each term, since Lucene does not count those inside an opaque query.
   */
  LooseWords(Vocabulary vocabulary, IntConsumer spend) {
    this.vocabulary = vocabulary;
    this.spend = spend;
  }

  /**
   * @param seen in how many documents the searched fields have the word; empty to correct nothing
   * @param complete whether the word may be unfinished
   */
  Query variantsOf(Term word, OptionalLong seen, boolean complete) throws IOException {
    List<Query> variants = new ArrayList<>(List.of(new TermQuery(word)));
    if (seen.isPresent()) {
      addInitials(word, seen.getAsLong(), variants);
    }
    if (seen.orElse(Long.MAX_VALUE) <= RARE) {
      addCorrections(word, seen.getAsLong(), variants);
    }
    if (complete && word.text().codePoints().noneMatch(Character::isIdeographic)) {
      addCompletions(word, variants);
    }
    spend.accept(variants.size());
    return new OpaqueQuery(new DisjunctionMaxQuery(variants, 0));
  }

  private void addCorrections(Term word, long seen, List<Query> variants) throws IOException {
    List<Misspelling.Correction> corrections =
        misspellings
            .computeIfAbsent(word.text(), Misspelling::new)
            .correctionsIn(word.field(), vocabulary)
            .stream()
            .filter(correction -> correction.entry().frequency() >= seen * TIMES_COMMONER)
            .toList();
    long commonest =
        corrections.stream()
            .mapToLong(correction -> correction.entry().frequency())
            .max()
            .orElse(0);
    for (Misspelling.Correction correction : corrections) {
      variants.add(
          new BoostQuery(
              new BlendedTerm(correction.entry().term(), commonest),
              (float) Math.pow(PER_EDIT, correction.edits())));
    }
  }

  private void addCompletions(Term word, List<Query> variants) throws IOException {
    List<Vocabulary.Entry> completions =
        vocabulary.commonest(
            word.field(), Vocabulary.startingWith(word.bytes()), SCORED_COMPLETIONS);
    for (Vocabulary.Entry completion : completions) {
      variants.add(
          new BoostQuery(
              new BlendedTerm(completion.term(), completions.getFirst().frequency()), COMPLETION));
    }
    variants.add(new BoostQuery(new PrefixQuery(word), OTHER_COMPLETIONS));
  }

  /** J.K., JK and J. K. are three different runs of terms. */
  private void addInitials(Term word, long seen, List<Query> variants) {
    boolean dotted = DOTTED_INITIALS.matcher(word.text()).matches();
    if (dotted || (seen <= RARE && PLAIN_INITIALS.matcher(word.text()).matches())) {
      String[] letters =
          word.text()
              .codePoints()
              .filter(character -> character != '.')
              .mapToObj(Character::toString)
              .toArray(String[]::new);
      spend.accept(letters.length);
      BooleanQuery.Builder apart = new BooleanQuery.Builder();
      Arrays.stream(letters)
          .forEach(letter ->
              apart.add(new TermQuery(new Term(word.field(), letter)), BooleanClause.Occur.MUST));
      variants.add(new BoostQuery(apart.build(), INITIALS / letters.length));
      variants.add(
          new BoostQuery(
              new TermQuery(new Term(word.field(), String.join(dotted ? "" : ".", letters))),
              INITIALS));
    }
  }
}
