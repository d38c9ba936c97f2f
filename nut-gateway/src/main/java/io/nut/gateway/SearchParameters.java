package io.nut.gateway;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.nut.client.Filter;
import io.nut.client.Search;
import io.nut.client.Sort;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.document.Numbers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
          "timeout",
          "staged",
          "position",
          "min_position");
  private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();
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
    search = flag("staged", false) ? search.staged() : search;
    search = whole("position").map(search::position).orElse(search);
    search = whole("min_position").map(search::minPosition).orElse(search);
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
    return parsed(name, Ints::tryParse);
  }

  private Optional<Long> whole(String name) {
    return parsed(name, Longs::tryParse);
  }

  private <T> Optional<T> parsed(String name, Function<String, @Nullable T> tryParse) {
    return one(name)
        .map(text -> {
          T number = tryParse.apply(text.strip());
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
