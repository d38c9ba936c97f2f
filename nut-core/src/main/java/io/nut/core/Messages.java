package io.nut.core;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Phrases that error messages share. */
public final class Messages {
  private static final int QUOTED_CHARACTERS = 60;
  private static final int LISTED_NAMES = 40;
  private static final LevenshteinDistance CLOSE = new LevenshteinDistance(2);

  private Messages() {}

  /** A user's value in quotes, on one line, and cut short if it is long. */
  public static String quote(String value) {
    String shown = Ascii.truncate(value, QUOTED_CHARACTERS, "...");
    return "'" + CharMatcher.javaIsoControl().replaceFrom(shown, ' ') + "'";
  }

  /** Says that there is no such {@code kind} of thing, and what was probably meant. */
  public static String unknown(String kind, String name, Collection<String> known) {
    String message = "unknown " + kind + " " + quote(name);
    if (known.isEmpty()) {
      return message;
    }
    return known.stream()
        .filter(candidate -> distance(name, candidate) >= 0)
        .min(Comparator.comparingInt(candidate -> distance(name, candidate)))
        .map(closest -> message + "; did you mean " + quote(closest) + "?")
        .orElseGet(() -> message + "; choose from " + list(known));
  }

  /** The option with this label, in any letter case. */
  public static <T> T choose(
      String kind, String label, List<T> options, Function<T, String> labelOf) {
    for (T option : options) {
      if (labelOf.apply(option).equalsIgnoreCase(label)) {
        return option;
      }
    }
    throw NutException.invalidInput(unknown(kind, label, options.stream().map(labelOf).toList()));
  }

  /** A count and its noun, as in "1 shard" and "1,024 shards". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** As in "shard 3" and "shards 0, 2". */
  public static String numbered(String noun, List<Integer> numbers) {
    String first =
        numbers.stream().sorted().limit(LISTED_NAMES).map(String::valueOf).collect(joining(", "));
    return noun
        + (numbers.size() == 1 ? " " : "s ")
        + first
        + (numbers.size() > LISTED_NAMES ? ", ..." : "");
  }

  /** In order, and cut short if there are very many. */
  public static String list(Collection<String> names) {
    String first = names.stream().sorted().limit(LISTED_NAMES).collect(joining(", "));
    return names.size() > LISTED_NAMES ? first + ", ..." : first;
  }

  private static int distance(String typed, String candidate) {
    return CLOSE.apply(typed.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
  }
}
