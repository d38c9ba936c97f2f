package io.nut.cli;

import io.nut.core.NutException;
import io.nut.index.publish.Releases;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "drop", description = "Remove an index, with all its generations and live writes.")
final class DropCommand extends IndexCommand {
  @Option(names = "--yes", description = "Confirm it. There is no undo but a backup.")
  private boolean confirmed;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!confirmed) {
      throw NutException.invalidRequest(
          "this removes %s and all its data for good; if that is right, add --yes"
              .formatted(index));
    }
    String dropped =
        onCluster((cluster, display) -> {
          new Releases(cluster, index, display).drop();
          return index;
        });
    return report(Map.of("dropped", dropped), "Dropped " + dropped + ".");
  }
}
