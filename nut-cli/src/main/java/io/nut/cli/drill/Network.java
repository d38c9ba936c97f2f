package io.nut.cli.drill;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.nut.core.NutException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Hosts that are Linux network namespaces, joined by a bridge in one more. None of them has a route
 * to this machine or beyond it, and the machine's own network is not changed.
 *
 * @param name what the namespaces' names begin with
 */
record Network(String name, List<String> hosts) {
  private static final String SWITCH = "switch";

  void create() throws IOException, InterruptedException {
    try {
      Tools.run("ip", "netns", "add", namespace(SWITCH));
    } catch (IOException | NutException e) {
      throw NutException.unavailable(
          "cannot make a network namespace, which takes root and the package iproute2", e);
    }
    ip(SWITCH, "link add bridge0 up type bridge");
    for (String host : hosts) {
      Tools.run("ip", "netns", "add", namespace(host));
      ip(
          SWITCH,
          "link add to-%s type veth peer name eth0 netns %s".formatted(host, namespace(host)));
      ip(SWITCH, "link set to-%s master bridge0 up".formatted(host));
      ip(host, "address add %s/24 dev eth0".formatted(address(host)));
      ip(host, "link set eth0 up");
      ip(host, "link set lo up");
    }
  }

  /** In the range that is reserved for documentation. */
  String address(String host) {
    return "192.0.2." + (10 + hosts.indexOf(host));
  }

  /** For {@code jdk.net.hosts.file}. Hadoop also looks up the machine's own name. */
  String hostsFile() throws IOException {
    String machine = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    return hosts.stream().map(host -> address(host) + " " + host + "\n").collect(joining())
        + "127.0.0.1 localhost "
        + machine
        + "\n";
  }

  ProcessBuilder on(String host, List<String> command) {
    return new ProcessBuilder(
        Stream.concat(Stream.of("ip", "netns", "exec", namespace(host)), command.stream())
            .toList());
  }

  /** Its packets vanish and its link stays up, so neither side is told. */
  void cutOff(String host) throws IOException, InterruptedException {
    ip(SWITCH, "link set to-%s nomaster".formatted(host));
  }

  void reconnect(String host) throws IOException, InterruptedException {
    ip(SWITCH, "link set to-%s master bridge0".formatted(host));
  }

  /** Kills what runs on the hosts, and removes as much as was made. */
  void destroy() throws IOException, InterruptedException {
    for (String host : Stream.concat(hosts.stream(), Stream.of(SWITCH)).toList()) {
      if (Files.exists(Path.of("/var/run/netns", namespace(host)))) {
        Tools.run("ip", "netns", "pids", namespace(host))
            .lines()
            .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
            .forEach(ProcessHandle::destroyForcibly);
        Tools.run("ip", "netns", "delete", namespace(host));
      }
    }
  }

  private void ip(String host, String words) throws IOException, InterruptedException {
    Tools.run(
        Stream.concat(
                Stream.of("ip", "-netns", namespace(host)), Splitter.on(' ').splitToStream(words))
            .toArray(String[]::new));
  }

  private String namespace(String host) {
    return name + "-" + host;
  }
}
