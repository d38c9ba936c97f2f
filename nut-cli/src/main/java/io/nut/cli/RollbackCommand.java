package io.nut.cli;

import io.nut.index.publish.Releases;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "rollback",
    description = "Go back to the previous build. Live writes stay, on top of it.")
final class RollbackCommand extends IndexCommand {
  @Option(
      names = "--to",
      paramLabel = "N",
      description = "Any generation that is kept, earlier or later.")
  private @Nullable Long generation;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Releases.Report done =
        onCluster((cluster, display) -> new Releases(cluster, index, display).rollBack(generation));
    return report(done, "Rolled back. " + describe(done));
  }
}
