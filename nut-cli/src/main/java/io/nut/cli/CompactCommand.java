package io.nut.cli;

import com.google.common.collect.ImmutableMap;
import io.nut.core.Messages;
import io.nut.index.BuildReport;
import io.nut.index.maintain.Compaction;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "compact",
    description =
        "Fold the live writes into a new generation. The maintainer does this when they are many.")
final class CompactCommand extends JobCommand {
  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "Shards in each level. Default: as before.")
  private @Nullable Integer shards;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Optional<BuildReport> done =
        onCluster((cluster, display) -> new Compaction(cluster, index, display).run(shards));
    return done.isEmpty()
        ? report(
            ImmutableMap.of("index", index, "published", false),
            index + " has no live writes, so there is nothing to compact.")
        : report(
            done.get(),
            "Compacted %s into %s"
                .formatted(
                    Messages.count(done.get().superseded(), "live write"), describe(done.get())));
  }
}
