package io.nut.client;

import java.util.List;

/**
 * What to offer someone who is typing. Each suggestion finds something now, within the filters.
 *
 * @param completions the text with its last word finished, the likeliest first
 * @param corrections the text respelled, if as typed it finds nothing and a respelling does
 */
public record Suggestions(List<Suggestion> completions, List<Suggestion> corrections) {
  /** {@code count} is how many documents have all of its words. */
  public record Suggestion(String text, long count) {}
}
