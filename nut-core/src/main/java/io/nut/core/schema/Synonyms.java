package io.nut.core.schema;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.nut.core.Messages;
import io.nut.core.NutException;
import java.util.List;

/**
 * One line of a schema's synonyms: a search for any of {@code from} also finds any of {@code to}.
 * It is spelled {@code tv, television} where the two are the same, and {@code nyc => new york}.
 */
public record Synonyms(List<String> from, List<String> to) {
  private static final Splitter TERMS = Splitter.on(',').trimResults().omitEmptyStrings();

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Synonyms of(JsonNode line) {
    String text =
        line.isArray()
            ? line.valueStream().map(JsonNode::asText).collect(joining(","))
            : line.asText();
    List<List<String>> sides =
        Splitter.on("=>").splitToStream(text).map(TERMS::splitToList).toList();
    if (sides.size() > 2
        || sides.stream().anyMatch(List::isEmpty)
        || (sides.size() == 1 && sides.get(0).size() < 2)) {
      throw NutException.invalidInput(
          Messages.quote(text)
              + " is no line of synonyms such as 'tv, television' or 'nyc => new york'");
    }
    return new Synonyms(sides.get(0), Iterables.getLast(sides));
  }

  @JsonValue
  public String toLine() {
    return String.join(", ", from) + (from.equals(to) ? "" : " => " + String.join(", ", to));
  }
}
