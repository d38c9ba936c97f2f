package io.nut.cli.local;

import static java.util.Objects.requireNonNullElse;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.nut.cli.Main;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.cluster.GroupSpec;
import io.nut.core.config.NutConfig;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The processes and files of one local cluster. Calls block. */
public final class LocalCluster {
  private static final Set<String> SERVICES =
      Set.of("zookeeper", "hbase", "memcached", "gateway", "maintainer");

  private final Path home;

  public LocalCluster(Path home) {
    try {
      this.home = home.toFile().getCanonicalFile().toPath();
    } catch (IOException e) {
      throw NutException.invalidInput("cannot use " + home + " as NUT_HOME: " + e.getMessage());
    }
  }

  public Path home() {
    return home;
  }

  /** Written by each {@link #up}, and read by the cluster's processes. */
  public Path configFile() {
    return home.resolve("nut.yaml");
  }

  /** One of zookeeper, hbase, memcached, gateway and maintainer, or a search server by its id. */
  public Daemon daemon(String name) {
    return new Daemon(home, name);
  }

  public Path repository() {
    return LocalSettings.repositoryIn(home);
  }

  public Path serverFolder(String id) {
    return home.resolve("servers").resolve(id);
  }

  /** As it was last started. */
  public Shape shape() {
    return LocalSettings.read(home).map(LocalSettings::shape).orElse(Shape.DEFAULT);
  }

  public boolean isRunning() {
    return daemons().stream().anyMatch(Daemon::isRunning);
  }

  public NutConfig configIfRunning() {
    if (!isRunning()) {
      throw new NutException(
          ErrorCode.UNAVAILABLE,
          "the local cluster in " + home + " is not running; start it with: nut up");
    }
    return NutConfig.read(configFile());
  }

  public Optional<URI> runningGateway() {
    return daemon("gateway").isRunning()
        ? LocalSettings.read(home).map(LocalSettings::gateway)
        : Optional.empty();
  }

  /**
   * Starts what is missing, stops what {@code shape} has no room for, and waits until it serves.
   *
   * @param port the gateway's; null keeps the last one, or takes the first free one from 7700
   * @return the gateway's address
   */
  public URI up(Shape shape, @Nullable Integer port, Consumer<String> progress)
      throws IOException, InterruptedException {
    try (FileChannel lock = lock()) {
      return new Startup(this, shape, port, progress).run();
    }
  }

  /** Starts a search server, and does not wait for it to join. */
  public void startServer(
      String id, String group, GroupSpec spec, Path conf, List<String> moreOptions)
      throws IOException, InterruptedException {
    daemon(id)
        .start(serverCommand(id, group, spec, conf, moreOptions), configIfRunning().zookeeper());
  }

  /** Returns whether anything was running. */
  public boolean down() throws IOException, InterruptedException {
    if (!isRunning()) {
      return false;
    }
    try (FileChannel lock = lock()) {
      // These two may have writes or a compaction to finish with.
      Daemon.stop(List.of(daemon("gateway"), daemon("maintainer")));
      Daemon.stop(daemons().stream().filter(daemon -> !daemon.name().equals("zookeeper")).toList());
      Daemon.stop(List.of(daemon("zookeeper")));
    }
    return true;
  }

  /** Kills every process and deletes the folder. */
  public void destroy() throws IOException, InterruptedException {
    for (Daemon daemon : daemons()) {
      daemon.kill();
    }
    if (Files.exists(home)) {
      MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  /** Every search server that has been started here, running or not. */
  public List<Daemon> servers() {
    return daemons().stream().filter(daemon -> !SERVICES.contains(daemon.name())).toList();
  }

  List<String> serverCommand(
      String id, String group, GroupSpec spec, Path conf, List<String> moreOptions) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "server",
                "--conf=" + conf,
                "--id=" + id,
                "--group=" + group,
                "--slots=" + spec.slots(),
                "--hot-slots=" + spec.hotSlots(),
                "--spares=" + spec.spares(),
                "--directory=" + serverFolder(id)));
    arguments.addAll(moreOptions);
    return Programs.java("server", daemon(id).marker(), Main.class, arguments);
  }

  private List<Daemon> daemons() {
    String[] records = requireNonNullElse(home.resolve("run").toFile().list(), new String[0]);
    return Arrays.stream(records)
        .filter(file -> file.endsWith(".json"))
        .sorted()
        .map(file -> daemon(file.replaceFirst("\\.json$", "")))
        .toList();
  }

  /** Makes a second up or down wait for the first. */
  private FileChannel lock() {
    try {
      if (!Files.isDirectory(home)) {
        Files.setPosixFilePermissions(
            Files.createDirectories(home), PosixFilePermissions.fromString("rwx------"));
      }
      FileChannel lock =
          FileChannel.open(
              home.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      lock.lock();
      return lock;
    } catch (IOException e) {
      throw NutException.invalidInput("cannot use " + home + " as NUT_HOME: " + e);
    }
  }
}
