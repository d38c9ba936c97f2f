package io.nut.cli.drill;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.net.HostAndPort;
import io.nut.cli.local.Daemon;
import io.nut.cli.local.Ports;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.YamlFile;
import io.nut.core.cluster.ClusterSettings;
import io.nut.core.cluster.Coordinator;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.IndexState;
import io.nut.core.config.NutConfig;
import io.nut.lucene.shard.Manifest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The scenarios in which one search server fails. */
final class ServerFaults {
  private static final int PUBLISH_ATTEMPTS = 5;

  private ServerFaults() {}

  static void kill(Stage stage) throws IOException, InterruptedException {
    stage.startLoad();
    stage.restart(takeOut(stage, "KILL"));
  }

  static void freeze(Stage stage) throws IOException, InterruptedException {
    stage.startLoad();
    stage.signal("CONT", takeOut(stage, "STOP"));
  }

  static void expireSession(Stage stage) throws IOException, InterruptedException {
    NutConfig config = stage.cluster.configIfRunning();
    Relay relay =
        stage.relayTo(HostAndPort.fromString(Coordinator.hostsOf(config.zookeeper())).getPort());
    Path conf = stage.cluster.home().resolve("relayed.yaml");
    ClusterSettings settings = config.toClusterSettings();
    YamlFile.write(
        conf,
        new NutConfig(
            relay.address(),
            settings.repository(),
            settings.hbase(),
            settings.memcached(),
            config.hadoop(),
            config.server(),
            config.gateway(),
            config.build(),
            config.maintain()));
    Daemon server = installRunner(stage, conf, List.of());
    stage.startLoad();
    stage.fault("cut " + server.name() + " off from ZooKeeper");
    relay.cut();
    stage.awaitTakeover(List.of(server));
    stage.pause(3);
    stage.fault("reconnect " + server.name());
    relay.mend();
  }

  /** The server keeps its lock, so nothing takes over; clients go round it. */
  static void partition(Stage stage) throws IOException, InterruptedException {
    int port = Ports.anyFree();
    Relay relay = stage.relayTo(port);
    Daemon server =
        installRunner(
            stage,
            stage.cluster.configFile(),
            List.of("--port=" + port, "--advertise=" + relay.address()));
    stage.startLoad();
    stage.fault("cut " + server.name() + " off from clients");
    relay.cut();
    stage.pause(9);
    stage.fault("reconnect " + server.name());
    relay.mend();
  }

  static void restartEach(Stage stage) throws IOException, InterruptedException {
    stage.startLoad();
    for (Daemon server : List.of(stage.spare(), stage.runner(0), stage.runner(1))) {
      stage.signal("TERM", List.of(server));
      stage.awaitTakeover(List.of(server));
      Stage.await(server.name() + " to drain", () -> !server.isRunning());
      stage.restart(List.of(server));
      stage.awaitWhole();
    }
  }

  static void corruptShard(Stage stage) throws IOException, InterruptedException {
    stage.startLoad();
    List<Daemon> damaged = takeOut(stage, "KILL");
    Path file = largestShardFile(stage, damaged.getFirst());
    stage.timeline.add(
        "overwrite part of "
            + file.subpath(file.getNameCount() - 2, file.getNameCount())
            + " on "
            + damaged.getFirst().name());
    HashCode intact = MoreFiles.asByteSource(file).hash(Hashing.crc32c());
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      byte[] noise = new byte[(int) Math.min(1 << 16, channel.size() / 2)];
      new Random(stage.options.seed()).nextBytes(noise);
      channel.write(ByteBuffer.wrap(noise), channel.size() / 4);
    }
    stage.restart(damaged);
    stage.awaitWhole();
    if (!MoreFiles.asByteSource(file).hash(Hashing.crc32c()).equals(intact)) {
      throw new NutException(ErrorCode.INTERNAL, "the damaged file was not fetched again");
    }
    stage.timeline.add("the file is intact again; its server is now made to answer from it");
    stage.restart(takeOut(stage, "KILL"));
  }

  /**
   * Each rebuild has another shard count. Its answers are the same, but one that mixed the shards
   * of two generations would have documents twice or not at all.
   */
  static void dieDuringPublish(Stage stage) throws IOException, InterruptedException {
    stage.startLoad();
    for (int attempt = 1; attempt <= PUBLISH_ATTEMPTS; attempt++) {
      stage.timeline.add("rebuild the index");
      Process build = stage.startRebuild(Drills.SHARDS + attempt);
      Stage.await("a staged generation", () -> !build.isAlive() || isStaged(stage));
      List<Daemon> victim = List.of(stage.runner(0));
      stage.signal("KILL", victim);
      boolean beforeTheFlip = isStaged(stage);
      stage.awaitTakeover(victim);
      Drills.awaitBuild(build);
      stage.restart(victim);
      if (beforeTheFlip) {
        return;
      }
      stage.awaitWhole();
    }
    throw new NutException(ErrorCode.INTERNAL, "each publish was over before the kill");
  }

  private static boolean isStaged(Stage stage) {
    return stage.state().indexes().values().stream().anyMatch(index -> index.toLoad().size() > 1);
  }

  /**
   * Signals the runner of slot 0, and returns it once a spare has been running that for a while.
   */
  private static List<Daemon> takeOut(Stage stage, String signal)
      throws IOException, InterruptedException {
    List<Daemon> runner = List.of(stage.runner(0));
    stage.signal(signal, runner);
    stage.awaitTakeover(runner);
    stage.pause(3);
    return runner;
  }

  /** Restarts the spare with other settings, and has it take over slot 0. */
  private static Daemon installRunner(Stage stage, Path conf, List<String> options)
      throws IOException, InterruptedException {
    Daemon spare = stage.spare();
    Daemon runner = stage.runner(0);
    Daemon.stop(List.of(spare));
    stage.cluster.startServer(spare.name(), "g1", stage.cluster.shape().group(), conf, options);
    stage.awaitWhole();
    Daemon.stop(List.of(runner));
    runner.restart();
    stage.awaitWhole();
    return spare;
  }

  private static Path largestShardFile(Stage stage, Daemon server) throws IOException {
    Map.Entry<String, IndexState> index = stage.state().indexes().firstEntry();
    Generation generation = requireNonNull(index.getValue().current());
    Set<String> folders =
        IntStream.range(0, generation.shards())
            .filter(shard ->
                stage.cluster.shape().group().slotOf(index.getKey(), generation, shard) == 0)
            .mapToObj(shard -> generation.id().label() + "/" + Manifest.shardFolder(shard))
            .collect(toSet());
    try (Stream<Path> files = Files.walk(stage.cluster.serverFolder(server.name()))) {
      return files
          .filter(file ->
              folders.stream().anyMatch(folder -> file.endsWith(folder + "/" + file.getFileName())))
          .max(Comparator.comparingLong(file -> file.toFile().length()))
          .orElseThrow();
    }
  }
}
