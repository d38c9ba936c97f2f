package io.nut.cli;

import io.nut.index.maintain.Maintainer;
import io.nut.index.state.ClusterAccess;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "maintain",
    description =
        "Compact indexes and remove what is no longer used, in the foreground. Of several, one is elected.")
final class MaintainCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Option(names = "--once", description = "Do what is due now, and end.")
  private boolean once;

  boolean isService() {
    return !once;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (Interruption signal = Interruption.onShutdown();
        ClusterAccess cluster = new ClusterAccess(main.config())) {
      if (once) {
        new Maintainer(cluster, main.terminal()::print).runOnce();
      } else {
        serve(new Maintainer(cluster, LoggerFactory.getLogger(Maintainer.class)::info));
      }
    }
    return 0;
  }

  private void serve(Maintainer maintainer) throws IOException {
    main.terminal().say("The maintainer is running.");
    try {
      maintainer.run();
    } catch (InterruptedException signalled) {
      main.terminal().say("The maintainer has stopped.");
    }
  }
}
