package io.nut.lucene.search;

import com.google.common.escape.Escaper;
import com.google.common.html.HtmlEscapers;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Cuts a field's values into short pieces around their marked words, and writes the best as HTML.
 */
final class Fragments {
  /** From {@code start} up to {@code end}, in a value's characters. */
  record Span(int start, int end) {}

  private record Fragment(int place, String value, Span span, List<Span> marks) {
    long distinctWords() {
      return marks.stream()
          .map(mark -> value.substring(mark.start(), mark.end()).toLowerCase(Locale.ROOT))
          .distinct()
          .count();
    }
  }

  private final int size;
  private final List<Fragment> fragments = new ArrayList<>();

  /** With a size of 0, each value is one fragment. */
  Fragments(int size) {
    this.size = size == 0 ? Integer.MAX_VALUE : size;
  }

  /** {@code marks} are in order, and do not touch. */
  void add(String value, List<Span> marks) {
    int done = 0;
    for (int first = 0, last = 0; first < marks.size(); first = ++last) {
      while (last + 1 < marks.size()
          && (value.length() <= size
              || marks.get(last + 1).end() - marks.get(first).start() <= size)) {
        last++;
      }
      int limit = last + 1 < marks.size() ? marks.get(last + 1).start() : value.length();
      Span span =
          widen(
              value,
              new Span(marks.get(first).start(), marks.get(last).end()),
              new Span(done, limit));
      fragments.add(new Fragment(fragments.size(), value, span, marks.subList(first, last + 1)));
      done = span.end();
    }
  }

  /** Those with the most different words, in the order of the text. */
  List<String> best(int count) {
    long[] merit = fragments.stream().mapToLong(Fragment::distinctWords).toArray();
    return fragments.stream()
        .sorted(Comparator.comparingLong(fragment -> -merit[fragment.place()]))
        .limit(count)
        .sorted(Comparator.comparingInt(Fragment::place))
        .map(Fragments::toHtml)
        .toList();
  }

  /** Adds context on both sides, a third of it before, and cuts no word. */
  private Span widen(String value, Span marked, Span allowed) {
    long room = Math.max(0, (long) size - (marked.end() - marked.start()));
    long before =
        Math.min(
            marked.start() - allowed.start(),
            Math.max(room / 3, room - (allowed.end() - marked.end())));
    int start = (int) (marked.start() - before);
    int end = (int) Math.min(allowed.end(), marked.end() + room - before);
    BreakIterator words = BreakIterator.getWordInstance(Locale.ROOT);
    words.setText(value);
    return new Span(
        isCut(value, start, words) ? Math.min(marked.start(), words.following(start)) : start,
        isCut(value, end, words) ? Math.max(marked.end(), words.preceding(end)) : end);
  }

  /** Ideographs have no spaces between words, so any place between two will do. */
  private static boolean isCut(String value, int at, BreakIterator words) {
    return at > 0
        && at < value.length()
        && !Character.isIdeographic(value.codePointAt(at))
        && !words.isBoundary(at);
  }

  private static String toHtml(Fragment fragment) {
    String value = fragment.value();
    Escaper escaper = HtmlEscapers.htmlEscaper();
    StringBuilder html = new StringBuilder();
    int at = fragment.span().start();
    for (Span mark : fragment.marks()) {
      html.append(escaper.escape(value.substring(at, mark.start())))
          .append("<em>")
          .append(escaper.escape(value.substring(mark.start(), mark.end())))
          .append("</em>");
      at = mark.end();
    }
    html.append(escaper.escape(value.substring(at, fragment.span().end())));
    return (fragment.span().start() > 0 ? "…" : "")
        + html.toString().strip()
        + (fragment.span().end() < value.length() ? "…" : "");
  }
}
