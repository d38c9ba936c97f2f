package io.nut.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(name = "down", description = "Stop the local cluster. Its data stays.")
final class DownCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Override
  public Integer call() throws IOException, InterruptedException {
    boolean stopped = main.localCluster().down();
    main.terminal()
        .print(
            stopped
                ? "Nut is down. Its data stays in " + main.home() + "."
                : "Nut is not running.");
    return 0;
  }
}
