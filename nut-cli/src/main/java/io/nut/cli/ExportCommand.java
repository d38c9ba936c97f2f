package io.nut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Multimaps;
import io.nut.client.Nut;
import io.nut.client.Search;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.gateway.ResultsJson;
import io.nut.gateway.SearchParameters;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    sortOptions = false,
    description = "Print every document, or all that match a search, as JSON Lines in id order.")
final class ExportCommand extends IndexCommand {
  private static final int CHARACTERS_PER_WRITE = 1 << 16;

  @Option(
      names = "--query",
      paramLabel = "TEXT",
      description = "Only what a search for this text finds.")
  private @Nullable String text;

  @Mixin private MatchOptions match;

  @Option(names = "--staged", description = "Export the unpublished generation.")
  private boolean staged;

  @Override
  public Integer call() {
    Search search = SearchParameters.toSearch(Multimaps.asMap(match.toParameters(text)));
    StringBuilder lines = new StringBuilder();
    try (Nut nut = Nut.connect(main.config())) {
      nut.index(index, ResultsJson.UNPARSED)
          .export(staged ? search.staged() : search)
          .forEachOrdered(hit -> {
            if (lines.append(new String(hit.doc(), UTF_8)).append('\n').length()
                >= CHARACTERS_PER_WRITE) {
              write(lines);
            }
          });
    }
    write(lines);
    return 0;
  }

  /** A full disk must not pass for a whole export. */
  private void write(StringBuilder lines) {
    if (main.terminal().out().append(lines).checkError()) {
      throw new NutException(
          ErrorCode.UNAVAILABLE, "the export is cut short, because its output is closed or full");
    }
    lines.setLength(0);
  }
}
