package io.nut.cli;

import com.google.common.collect.Maps;
import io.nut.cli.local.LocalCluster;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "demo",
    description = "Start the local cluster, build a sample index and search it.")
final class DemoCommand implements Callable<Integer> {
  private static final String INDEX = "europarl";

  @ParentCommand private Main main;

  @Option(names = "--port", description = "The gateway's port.")
  private @Nullable Integer port;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Terminal terminal = main.terminal();
    LocalCluster cluster = main.localCluster();
    URI gateway = UpCommand.start(cluster, cluster.shape(), port, terminal);
    try (ClusterApi api = main.api()) {
      if (api.status().indexes().stream().noneMatch(index -> index.name().equals(INDEX))) {
        Path folder = main.home().resolve("sample");
        terminal.print(
            "\n$ nut build %s %s --schema %s"
                .formatted(INDEX, folder.resolve("sample.jsonl"), folder.resolve("sample.yaml")));
        BuildCommand.build(main.config(), Sample.write(INDEX, folder), terminal, false);
      }
      show(api, "'fishing quotas'", Map.of("q", "fishing quotas"), List.of());
      show(
          api,
          "'\"human rights\" AND china' --syntax --facet year",
          Map.of("q", "\"human rights\" AND china", "syntax", "true", "facet", "year"),
          List.of());
      show(
          api,
          "climate --filter 'words:[50 TO *]' --sort 'date desc'",
          Map.of("q", "climate", "filter", "words:[50 TO *]", "sort", "date desc"),
          List.of("date"));
    }
    terminal.print("\nNext:");
    terminal.print("  curl '" + gateway + "/v1/indexes/" + INDEX + "/search?q=fishing+quotas'");
    terminal.print("  nut build NAME FILE   index your own JSON or CSV");
    terminal.print("  nut status            see the servers; kill -9 one, and search again");
    terminal.print("  nut down              stop");
    return 0;
  }

  private void show(
      ClusterApi api, String arguments, Map<String, String> parameters, List<String> sortFields) {
    main.terminal().print("\n$ nut search " + INDEX + " " + arguments + " --limit 3");
    Map<String, List<String>> search = new HashMap<>(Maps.transformValues(parameters, List::of));
    search.put("limit", List.of("3"));
    new ResultsDisplay(api.search(INDEX, search), main.terminal()).print(sortFields);
  }
}
