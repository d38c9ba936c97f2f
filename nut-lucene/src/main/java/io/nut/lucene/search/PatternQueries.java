package io.nut.lucene.search;

import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Schema;
import io.nut.lucene.analysis.Analyzers;
import io.nut.lucene.analysis.Token;
import io.nut.lucene.bitmap.PrefixTermsQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.AutomatonQuery;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.RegExp;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/**
 * Queries on the terms that fit a pattern. Each match scores 1, so it does not matter which terms a
 * shard has. In a text field the pattern is folded as the text was.
 */
final class PatternQueries {
  /** Lucene spells out each repetition of a{n}, so nested counts would exhaust the heap. */
  private static final int MAX_REPETITIONS = 1000;

  private static final Pattern NON_ASCII = Pattern.compile("\\P{ASCII}+");

  private final Schema schema;

  PatternQueries(Schema schema) {
    this.schema = schema;
  }

  Term folded(String field, String text) {
    FieldSpec spec = schema.spec(field);
    return spec.type() == FieldType.TEXT
        ? new Term(field, Analyzers.named(spec.analyzer()).normalize(field, text))
        : new Term(field, text);
  }

  /** Of "spider-m", which is two words in a text field, only the last is a prefix. */
  Query prefix(String field, String prefix) {
    boolean oneWord =
        schema.type(field) != FieldType.TEXT
            || prefix
                .codePoints()
                .allMatch(character ->
                    Character.isLetterOrDigit(character) && !Character.isIdeographic(character));
    List<Token> words = oneWord ? List.of() : Token.analyze(schema, field, prefix);
    if (words.isEmpty()) {
      return new PrefixTermsQuery(folded(field, prefix));
    }
    BooleanQuery.Builder all = new BooleanQuery.Builder();
    words
        .subList(0, words.size() - 1)
        .forEach(word -> all.add(new TermQuery(word.term()), BooleanClause.Occur.FILTER));
    return new ConstantScoreQuery(
        all.add(new PrefixTermsQuery(words.getLast().term()), BooleanClause.Occur.FILTER).build());
  }

  Query range(
      String field,
      io.nut.core.query.Query.@Nullable Bound lower,
      io.nut.core.query.Query.@Nullable Bound upper) {
    return new TermRangeQuery(
        field,
        lower == null ? null : folded(field, lower.text()).bytes(),
        upper == null ? null : folded(field, upper.text()).bytes(),
        lower == null || lower.inclusive(),
        upper == null || upper.inclusive());
  }

  Query wildcard(String field, String pattern) {
    List<Automaton> steps = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    for (int i = 0; i < pattern.length(); i++) {
      char next = pattern.charAt(i);
      if (next == '*' || next == '?') {
        steps.add(Automata.makeString(folded(field, literal.toString()).text()));
        steps.add(next == '*' ? Automata.makeAnyString() : Automata.makeAnyChar());
        literal.setLength(0);
      } else {
        literal.append(next == '\\' && i + 1 < pattern.length() ? pattern.charAt(++i) : next);
      }
    }
    steps.add(Automata.makeString(folded(field, literal.toString()).text()));
    return matching(field, pattern, () -> Operations.concatenate(steps));
  }

  Query regex(String field, String pattern) {
    int flags = schema.type(field) == FieldType.TEXT ? RegExp.CASE_INSENSITIVE : 0;
    return matching(
        field,
        pattern,
        () -> {
          RegExp regex =
              new RegExp(
                  NON_ASCII
                      .matcher(pattern)
                      .replaceAll(
                          run -> Matcher.quoteReplacement(folded(field, run.group()).text())),
                  RegExp.ALL,
                  flags);
          if (repetitions(regex) > MAX_REPETITIONS) {
            throw tooComplex(pattern);
          }
          return regex.toAutomaton();
        });
  }

  private static Query matching(String field, String pattern, Supplier<Automaton> automaton) {
    try {
      return new AutomatonQuery(
          new Term(field, pattern),
          Operations.determinize(automaton.get(), Operations.DEFAULT_DETERMINIZE_WORK_LIMIT));
    } catch (TooComplexToDeterminizeException e) {
      throw tooComplex(pattern);
    } catch (IllegalArgumentException e) {
      throw NutException.invalidRequest(
          "the pattern " + Messages.quote(pattern) + " is malformed: " + e.getMessage());
    }
  }

  private static double repetitions(@Nullable RegExp regex) {
    if (regex == null) {
      return 0;
    }
    double inside = Math.max(1, repetitions(regex.exp1) + repetitions(regex.exp2));
    return switch (regex.kind) {
      case REGEXP_REPEAT_MIN, REGEXP_REPEAT_MINMAX ->
          inside * (1.0 + Math.max(regex.min, regex.max));
      default -> inside;
    };
  }

  private static NutException tooComplex(String pattern) {
    return NutException.invalidRequest(
        "the pattern "
            + Messages.quote(pattern)
            + " is too complex; use fewer repetitions and wildcards");
  }
}
