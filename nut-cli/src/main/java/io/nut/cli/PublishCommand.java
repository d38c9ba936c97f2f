package io.nut.cli;

import com.google.common.collect.ImmutableMap;
import io.nut.index.publish.Releases;
import io.nut.index.publish.ShrinkGuard;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "publish",
    description = "Make the generation that build --no-publish staged the current one.")
final class PublishCommand extends IndexCommand {
  @Option(names = "--force", description = "Publish even if the index shrinks by over half.")
  private boolean force;

  @Option(names = "--discard", description = "Remove the staged generation instead.")
  private boolean discard;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (discard) {
      long number =
          onCluster((cluster, display) -> new Releases(cluster, index, display).discardStaged());
      return report(
          ImmutableMap.of("index", index, "discarded", number),
          "Discarded generation %d of %s.".formatted(number, index));
    }
    Releases.Report done =
        onCluster((cluster, display) ->
            new Releases(cluster, index, display)
                .publishStaged(force ? null : new ShrinkGuard(cluster, main::countDocuments)));
    return report(done, "Published. " + describe(done));
  }
}
