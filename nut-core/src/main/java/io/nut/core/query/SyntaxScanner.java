package io.nut.core.query;

import com.google.common.base.CharMatcher;
import io.nut.core.Messages;
import io.nut.core.NutException;

/** A position in a query's text, and the reading of its words, quotes and operators. */
final class SyntaxScanner {
  /**
   * A run of characters.
   *
   * @param text with escapes resolved
   * @param raw as typed
   * @param wildcards how many unescaped {@code *} and {@code ?} it has
   */
  record Word(String text, String raw, int wildcards) {}

  private static final char END = '\uffff';

  private final String source;
  private int position;

  SyntaxScanner(String source) {
    this.source = source;
  }

  int position() {
    return position;
  }

  void rewind(int earlier) {
    position = earlier;
  }

  boolean atEnd() {
    return position == source.length();
  }

  char peek() {
    return atEnd() ? END : source.charAt(position);
  }

  void skipSpace() {
    while (isSpace(peek())) {
      position++;
    }
  }

  boolean atSpaceOr(String characters) {
    return atEnd() || isSpace(peek()) || characters.indexOf(peek()) >= 0;
  }

  boolean accept(String symbol) {
    boolean found = source.startsWith(symbol, position);
    position += found ? symbol.length() : 0;
    return found;
  }

  /** Takes an operator such as AND, unless it is only the start of a longer word. */
  boolean acceptKeyword(String keyword) {
    int start = position;
    if (accept(keyword) && atSpaceOr("()\"")) {
      return true;
    }
    position = start;
    return false;
  }

  /** Reads up to a space or one of {@code stops}. The word may be empty. */
  Word word(String stops) {
    int start = position;
    int wildcards = 0;
    StringBuilder text = new StringBuilder();
    while (!atSpaceOr(stops)) {
      wildcards += peek() == '*' || peek() == '?' ? 1 : 0;
      text.append(nextUnescaped());
    }
    return new Word(text.toString(), source.substring(start, position), wildcards);
  }

  /** Reads from the opening {@code mark} at this position to the closing one. */
  Word enclosed(char mark, String what) {
    int start = position++;
    StringBuilder text = new StringBuilder();
    while (peek() != mark) {
      if (atEnd()) {
        throw error(start, "this " + what + " is never closed");
      }
      text.append(nextUnescaped());
    }
    return new Word(text.toString(), source.substring(start + 1, position++), 0);
  }

  NutException unexpected() {
    return atEnd()
        ? error(position, "the query ends too early")
        : error(
            position,
            "unexpected '%s'; to search for it, put \\ before it or quote the word"
                .formatted(Character.toString(source.codePointAt(position))));
  }

  /** Positions count characters from 1. */
  NutException error(int at, String problem) {
    return NutException.invalidRequest(
        "at position %d of %s: %s"
            .formatted(source.codePointCount(0, at) + 1, Messages.quote(source), problem));
  }

  private char nextUnescaped() {
    if (accept("\\") && atEnd()) {
      throw error(position - 1, "nothing follows this \\");
    }
    return source.charAt(position++);
  }

  private static boolean isSpace(char character) {
    return CharMatcher.whitespace().matches(character);
  }
}
