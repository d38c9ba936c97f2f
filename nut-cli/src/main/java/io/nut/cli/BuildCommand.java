package io.nut.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.core.Json;
import io.nut.core.config.NutConfig;
import io.nut.core.schema.Schema;
import io.nut.index.AsOf;
import io.nut.index.BuildReport;
import io.nut.index.BuildRequest;
import io.nut.index.IndexBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "build",
    description = "Build an index with MapReduce and publish it. Returns when it is searchable.")
final class BuildCommand extends IndexCommand {

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "INPUT",
      description =
          "JSON Lines, JSON arrays, CSV or TSV, plain or gzipped: files, folders or globs.")
  private List<String> inputs;

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      description =
          "A YAML schema. Without one, a rebuild keeps the published schema and a first build infers one.")
  private @Nullable Path schema;

  @Option(
      names = "--id",
      paramLabel = "FIELD",
      description = "The field that holds the id. Repeat it for an id of several fields.")
  private List<String> id = new ArrayList<>();

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "Shards in each level. Default: as before, or one for each slot.")
  private @Nullable Integer shards;

  @Option(names = "--force", description = "Publish even if the index shrinks by over half.")
  private boolean force;

  @Option(
      names = "--as-of",
      paramLabel = "TIME",
      description =
          "When the input was exported, or now. Live writes before then give way to it, and later ones stay. Needed if there are any.")
  private @Nullable String asOf;

  @Option(
      names = "--no-publish",
      description = "Only stage it, for search --staged and then publish.")
  private boolean stageOnly;

  @Override
  public Integer call() throws IOException, InterruptedException {
    BuildRequest request =
        new BuildRequest(
            index,
            inputs,
            schema == null ? null : Schema.read(schema),
            id,
            shards,
            asOf == null ? null : AsOf.parse(asOf, ZoneId.systemDefault()),
            !stageOnly,
            force);
    NutConfig config = main.config();
    Terminal terminal = main.terminal();
    BuildReport report;
    BuildDisplay display = new BuildDisplay(terminal);
    try (display;
        Interruption onSignal = Interruption.onShutdown()) {
      report = IndexBuild.run(config, request, display, main::countDocuments);
    }
    Optional<String> inferred = display.inferredSchema().map(Schema::toYaml);
    if (json) {
      ObjectNode result = Json.MAPPER.valueToTree(report);
      terminal.printJson(result.put("inferred_schema", inferred.orElse(null)));
      return 0;
    }
    inferred.ifPresent(yaml ->
        terminal.print(
            "# The inferred schema. To change it, save it to a file, edit it and pass --schema.\n"
                + yaml));
    terminal.print((report.published() ? "Published " : "Staged ") + describe(report));
    if (asOf != null || report.replayed() > 0) {
      terminal.print(
          "Live writes: %,d gave way to the input, and %,d are replayed on top of it."
              .formatted(report.superseded(), report.replayed()));
    }
    if (!report.published()) {
      terminal.print(
          "Try it with: nut search %s --staged. Then: nut publish %1$s".formatted(index));
    }
    return 0;
  }
}
