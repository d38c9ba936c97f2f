package io.nut.cli;

import io.nut.core.Messages;
import io.nut.index.BuildReport;
import io.nut.index.backup.Restore;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description =
        "Make an index from a backup, under its own name or another. Returns when it is searchable.")
final class RestoreCommand extends JobCommand {
  @Parameters(index = "1", paramLabel = "FOLDER", description = "What backup wrote.")
  private String folder;

  @Override
  public Integer call() throws IOException, InterruptedException {
    BuildReport done =
        onCluster((cluster, display) -> new Restore(cluster, index, display).run(folder));
    return report(
        done,
        "Restored %s With %s on top."
            .formatted(describe(done), Messages.count(done.replayed(), "live write")));
  }
}
