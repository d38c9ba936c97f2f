package io.nut.gateway;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.primitives.Ints;
import io.nut.client.Filter;
import io.nut.client.Search;
import io.nut.client.Sort;
import io.nut.core.Json;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.document.Numbers;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads a search from the parameters of a URL or the keys of a JSON body, which are the same. */
public final class SearchParameters {
  private static final List<String> NAMES =
      List.of(
          "q",
          "syntax",
          "fields",
          "match",
          "filter",
          "sort",
          "facet",
          "facet_size",
          "level",
          "limit",
          "offset",
          "after",
          "count",
          "cache",
          "partial",
          "timeout");
  private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();
  private static final ObjectReader STRICT_JSON =
      Json.MAPPER
          .reader()
          .withFeatures(
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
              DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);

  private final Map<String, List<String>> given;

  private SearchParameters(Map<String, List<String>> given) {
    this.given = given;
  }

  /**
   * A parameter with an empty value, as a form sends for a box left alone, is as good as absent.
   */
  public static Search toSearch(Map<String, List<String>> parameters) {
    for (String name : parameters.keySet()) {
      if (!NAMES.contains(name)) {
        throw NutException.invalidRequest(Messages.unknown("parameter", name, NAMES));
      }
    }
    return new SearchParameters(parameters).read();
  }

  /** The parameters of a URL and of a JSON body together. */
  static Map<String, List<String>> merge(Map<String, List<String>> query, byte[] body) {
    ListMultimap<String, String> parameters = ArrayListMultimap.create();
    query.forEach(parameters::putAll);
    for (Map.Entry<String, JsonNode> property : parse(body).properties()) {
      for (JsonNode value :
          property.getValue().isArray() ? property.getValue() : List.of(property.getValue())) {
        if (value.isContainerNode()) {
          throw NutException.invalidRequest(
              Messages.quote(property.getKey())
                  + " takes a string, number or boolean, or a list of them");
        }
        parameters.put(property.getKey(), value.isNull() ? "" : value.asText());
      }
    }
    return Multimaps.asMap(parameters);
  }

  private static JsonNode parse(byte[] body) {
    try {
      JsonNode json = STRICT_JSON.readTree(body);
      if (!json.isObject() && !json.isMissingNode()) {
        throw NutException.invalidRequest(
            "the body must be a JSON object, such as {\"q\": \"words\"}");
      }
      return json;
    } catch (IOException e) {
      JsonLocation at = e instanceof JsonProcessingException json ? json.getLocation() : null;
      String where =
          at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
      throw NutException.invalidRequest("the body is malformed JSON" + where);
    }
  }

  private Search read() {
    String text = one("q").orElse("");
    Search search = flag("syntax", false) ? Search.syntax(text) : Search.text(text);
    search =
        search
            .fields(all("fields").flatMap(COMMAS::splitToStream).toArray(String[]::new))
            .filter(all("filter").map(Filter::syntax).toArray(Filter[]::new))
            .sort(all("sort").map(Sort::parse).toArray(Sort[]::new))
            .facet(all("facet").toArray(String[]::new));
    search = choice("match", "any", "all") ? search.matchAll() : search;
    search = choice("count", "bounded", "exact") ? search.exactCount() : search;
    search = flag("cache", true) ? search : search.uncached();
    search = flag("partial", false) ? search.allowPartial() : search;
    boolean auto = one("level").filter("auto"::equalsIgnoreCase).isPresent();
    search = auto ? search.autoLevel() : number("level").map(search::level).orElse(search);
    search = number("facet_size").map(search::facetSize).orElse(search);
    search = number("limit").map(search::limit).orElse(search);
    search = number("offset").map(search::offset).orElse(search);
    search = one("after").map(search::after).orElse(search);
    return number("timeout").map(Duration::ofMillis).map(search::timeout).orElse(search);
  }

  private Stream<String> all(String name) {
    return given.getOrDefault(name, List.of()).stream().filter(value -> !value.isEmpty());
  }

  private Optional<String> one(String name) {
    if (!given.containsKey(name)) {
      return Optional.empty();
    }
    return all(name)
        .reduce((first, second) -> {
          throw NutException.invalidRequest(name + " may be given only once");
        });
  }

  private Optional<Integer> number(String name) {
    return one(name)
        .map(text -> {
          Integer number = Ints.tryParse(text.strip());
          if (number == null) {
            String problem = text.matches("\\d+") ? " is too large" : " is not a whole number";
            throw NutException.invalidRequest(name + ": " + Messages.quote(text) + problem);
          }
          return number;
        });
  }

  private boolean flag(String name, boolean unstated) {
    return one(name).map(text -> located(name, () -> Numbers.parseBoolean(text))).orElse(unstated);
  }

  /** Whether the parameter is {@code other} and not {@code usual}. */
  private boolean choice(String name, String usual, String other) {
    return one(name)
        .map(text ->
            located(
                name, () -> Messages.choose("value", text, List.of(usual, other), label -> label)))
        .filter(other::equals)
        .isPresent();
  }

  private static <T> T located(String name, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (NutException e) {
      throw NutException.invalidRequest(e.getMessage()).at(name);
    }
  }
}
