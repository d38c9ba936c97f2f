package io.nut.cli;

import io.nut.index.state.ClusterAccess;
import io.nut.index.state.Recovery;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "recover",
    description =
        "After ZooKeeper has lost its data, bring every index back from the repository and HBase.")
final class RecoverCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    Recovery.Report done;
    try (ClusterAccess cluster = new ClusterAccess(main.config())) {
      done = new Recovery(cluster).run();
    }
    done.hidden()
        .forEach(index ->
            main.terminal()
                .say(
                    "nut: the repository also holds an earlier index named %s; to recover that, drop the present one"
                        .formatted(index)));
    if (json) {
      main.terminal().printJson(done);
    } else {
      main.terminal()
          .print(
              done.recovered().isEmpty()
                  ? "There is no index to recover."
                  : "Recovered %s. The servers are loading; see: nut status --wait"
                      .formatted(String.join(", ", done.recovered())));
    }
    return done.hidden().isEmpty() ? 0 : 1;
  }
}
