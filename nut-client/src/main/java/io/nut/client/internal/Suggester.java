package io.nut.client.internal;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.nut.client.Suggestions;
import io.nut.client.Suggestions.Suggestion;
import io.nut.client.internal.routing.FanOut;
import io.nut.client.internal.routing.Gathered;
import io.nut.core.Limits;
import io.nut.core.NutException;
import io.nut.core.document.Value;
import io.nut.core.query.Query;
import io.nut.core.query.WeightedField;
import io.nut.core.search.Counts;
import io.nut.core.search.Findings;
import io.nut.core.search.Selection;
import io.nut.core.search.SortKey;
import io.nut.core.search.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finishes and respells one text. Each candidate is counted among the documents that have the other
 * words, so "hary poter" becomes "harry potter" even where "mary" and "power" are commoner.
 */
final class Suggester {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  /** Each word that is respelled takes a round of requests. */
  private static final int RESPELLED_WORDS = 8;

  /**
   * How many of the commonest completions are counted: among some documents, a rare one may lead.
   */
  private static final int CANDIDATES_IN_CONTEXT = 500;

  private static final int CANDIDATES_ALONE = 20;

  private static final String CJK = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}ー";
  private static final Pattern LAST_TERM =
      Pattern.compile(
          "([%s]|[\\p{L}\\p{N}&&[^%1$s]][\\p{L}\\p{N}\\p{M}_.'’&&[^%1$s]]{0,255}+)$"
              .formatted(CJK));

  private final Plan plan;
  private final List<WeightedField> fields;
  private final FanOut fanOut;
  private final List<String> typed;
  private final boolean unfinished;

  Suggester(Plan plan, SearchSpec search, FanOut fanOut) {
    if (search.syntax) {
      throw NutException.invalidRequest("suggestions are for plain text, not Lucene syntax");
    }
    if (search.limit > Limits.SUGGESTIONS) {
      throw NutException.invalidRequest(
          "limit must be from 0 to %d, not %,d".formatted(Limits.SUGGESTIONS, search.limit));
    }
    this.plan = plan;
    this.fields = WeightedField.resolve(search.fields, plan.generation().schema());
    this.fanOut = fanOut;
    this.typed = WORDS.splitToList(search.text);
    this.unfinished = search.text.equals(CharMatcher.whitespace().trimTrailingFrom(search.text));
  }

  CompletableFuture<Suggestions> run() {
    if (typed.isEmpty()) {
      return completedFuture(new Suggestions(List.of(), List.of()));
    }
    CompletableFuture<Long> asTyped = count(typed);
    return complete(typed)
        .thenCompose(completions ->
            asTyped.thenCompose(hits ->
                !completions.isEmpty() || hits > 0 || typed.size() > RESPELLED_WORDS
                    ? completedFuture(new Suggestions(completions, List.of()))
                    : respell(typed, 0).thenCompose(this::offer)));
  }

  private CompletableFuture<Suggestions> offer(List<String> respelled) {
    if (respelled.equals(typed)) {
      return completedFuture(new Suggestions(List.of(), List.of()));
    }
    return complete(respelled)
        .thenCombine(
            count(respelled),
            (completions, hits) -> {
              Stream<Suggestion> best =
                  hits > 0
                      ? Stream.of(new Suggestion(String.join(" ", respelled), hits))
                      : completions.stream().limit(1);
              return new Suggestions(completions, best.toList());
            });
  }

  /**
   * Words that come right after the one before are what people mean: "star wars", not "star
   * written".
   */
  private CompletableFuture<List<Suggestion>> complete(List<String> words) {
    if (!unfinished) {
      return completedFuture(List.of());
    }
    List<String> before = words.subList(0, words.size() - 1);
    String last = Iterables.getLast(words);
    String kept = last.substring(0, startOfLastTerm(last));
    Query context = having(Stream.concat(before.stream(), Stream.of(kept)).toList(), Set.of());
    boolean alone = context.equals(Query.ALL) && plan.selection().filters().isEmpty();
    String previous = kept.isEmpty() ? Iterables.getLast(before, "") : kept;
    return countWords(
            context,
            previous,
            last.substring(kept.length()),
            alone ? CANDIDATES_ALONE + 2 * plan.limit() : CANDIDATES_IN_CONTEXT,
            false)
        .thenApply(lists -> {
          Map<Value, Counts.Entry> anywhere =
              Maps.uniqueIndex(lists.get(0).entries(false), Counts.Entry::key);
          Counts following = lists.get(Task.WordCount.FOLLOWING);
          return commonest(following.size() > 0 ? following : lists.get(0), plan.limit())
              .map(word ->
                  new Suggestion(
                      String.join(" ", Iterables.concat(before, List.of(kept + textOf(word)))),
                      requireNonNull(anywhere.get(word.key())).count()))
              .toList();
        });
  }

  /** The words before {@code place} are settled, and those after it may still be misspelled. */
  private CompletableFuture<List<String>> respell(List<String> words, int place) {
    if (place == words.size()) {
      return completedFuture(words);
    }
    String word = words.get(place);
    boolean open = unfinished && place == words.size() - 1;
    Query context =
        Query.allOf(
            List.of(
                having(words.subList(0, place), Set.of()),
                having(
                    words.subList(place + 1, words.size()),
                    unfinished
                        ? Set.of(Query.Mode.TYPOS, Query.Mode.PREFIX)
                        : Set.of(Query.Mode.TYPOS))));
    return countWords(context, "", word, open ? CANDIDATES_IN_CONTEXT : 0, true)
        .thenCompose(byEdits -> {
          List<String> next = new ArrayList<>(words);
          if (byEdits.get(0).size() == 0 && word.codePoints().allMatch(Character::isLetter)) {
            byEdits.stream()
                .flatMap(counts -> commonest(counts, 1))
                .findFirst()
                .ifPresent(best -> next.set(place, textOf(best)));
          }
          return respell(next, place + 1);
        });
  }

  private CompletableFuture<Long> count(List<String> words) {
    Selection all =
        new Selection(
            having(words, Set.of()),
            plan.selection().filters(),
            SortKey.RELEVANCE,
            null,
            0,
            Selection.COUNT_ALL,
            List.of());
    return ask(all).thenApply(gathered -> gathered.merge(all).count());
  }

  private CompletableFuture<List<Counts>> countWords(
      Query context, String previous, String word, int completions, boolean corrections) {
    return ask(new Task.WordCount(
            context,
            plan.selection().filters(),
            Lists.transform(fields, WeightedField::name),
            previous,
            word,
            completions,
            corrections))
        .thenApply(
            gathered -> Findings.sumFacets(gathered.parts(Findings.class), Task.WordCount.LISTS));
  }

  private CompletableFuture<Gathered> ask(Task task) {
    return fanOut
        .ask(plan.shardsOfLevels(1, plan.level()), task)
        .thenApply(gathered -> gathered.orThrow(plan.index()));
  }

  /** Every document, if analysis leaves nothing of the words. */
  private Query having(List<String> words, Set<Query.Mode> modes) {
    String text = String.join(" ", words).strip();
    return text.isEmpty()
        ? Query.ALL
        : Query.allOf(
            List.of(
                Query.ALL,
                new Query.Words(fields, text, Sets.union(modes, Set.of(Query.Mode.ALL_WORDS)))));
  }

  /**
   * Of "spider-m" only the "m" is finished, and of Chinese, Japanese or Korean only the last
   * character.
   */
  private static int startOfLastTerm(String word) {
    Matcher term = LAST_TERM.matcher(word);
    return term.find() ? term.start() : word.length();
  }

  private static Stream<Counts.Entry> commonest(Counts counts, int size) {
    return counts.commonest(size).entries(false).stream()
        .sorted(Comparator.comparingLong(entry -> -entry.count()));
  }

  private static String textOf(Counts.Entry word) {
    return ((Value.Text) word.key()).text();
  }
}
