package io.nut.cli;

import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.cluster.Coordinator;
import io.nut.core.cluster.Groups;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "forget-group",
    description = "Stop counting a group whose servers have all died for good.")
final class ForgetGroupCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Parameters(paramLabel = "GROUP")
  private String group;

  @Override
  public Integer call() {
    try (Coordinator coordinator =
        Coordinator.connect(main.config(), Coordinator.RELAXED_SESSION)) {
      List<String> groups = coordinator.children(coordinator.layout().groups());
      if (!groups.contains(group)) {
        throw NutException.invalidRequest(Messages.unknown("group", group, groups));
      }
      if (!new Groups(coordinator).removeIfEmpty(group)) {
        throw NutException.invalidRequest(
            "group " + group + " has live servers; stop them, and it ends by itself");
      }
    }
    main.terminal().print("Group " + group + " is forgotten.");
    return 0;
  }
}
