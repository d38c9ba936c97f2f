package io.nut.cli.local;

import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.cluster.GroupSpec;
import java.util.LinkedHashMap;
import java.util.Map;

/** How many search servers a local cluster has. All its groups are alike. */
public record Shape(int groups, GroupSpec group) {
  public static final Shape DEFAULT = new Shape(1, new GroupSpec(2, 0, 1));

  /** Each server is a JVM on this one machine. */
  private static final int MAX_SERVERS = 64;

  public Shape {
    if (groups < 1 || groups * ((long) group.slots() + group.spares()) > MAX_SERVERS) {
      throw NutException.invalidRequest(
          "a local cluster has at least 1 group, and at most " + MAX_SERVERS + " servers");
    }
  }

  public String describe() {
    return "%s of %s and %s"
        .formatted(
            Messages.count(groups, "group"),
            Messages.count(group.slots(), "slot"),
            Messages.count(group.spares(), "spare"));
  }

  /** Each server's id, with its group. */
  Map<String, String> servers() {
    Map<String, String> servers = new LinkedHashMap<>();
    for (int number = 1; number <= groups; number++) {
      for (int server = 1; server <= group.slots() + group.spares(); server++) {
        servers.put("g" + number + "-s" + server, "g" + number);
      }
    }
    return servers;
  }
}
