package io.nut.cli;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which documents a command is about. */
final class MatchOptions {
  @Option(names = "--syntax", description = "Read the text as Lucene syntax.")
  private boolean syntax;

  @Option(
      names = "--fields",
      paramLabel = "F,F^N",
      description = "The text fields to search. Default: all.")
  private List<String> fields = new ArrayList<>();

  @Option(
      names = "--match",
      paramLabel = "any|all",
      description = "Whether any word is enough. Default: any.")
  private @Nullable String match;

  @Option(
      names = "--filter",
      paramLabel = "F",
      description = "A condition in Lucene syntax, such as 'year:[1960 TO 1990]'.")
  private List<String> filters = new ArrayList<>();

  /** Those that were given, as the HTTP API's parameters. The map may be added to. */
  ListMultimap<String, String> toParameters(@Nullable String text) {
    ListMultimap<String, String> parameters = ArrayListMultimap.create();
    parameters.putAll("q", Stream.ofNullable(text).toList());
    parameters.putAll("syntax", syntax ? List.of("true") : List.of());
    parameters.putAll("fields", fields);
    parameters.putAll("match", Stream.ofNullable(match).toList());
    parameters.putAll("filter", filters);
    return parameters;
  }
}
