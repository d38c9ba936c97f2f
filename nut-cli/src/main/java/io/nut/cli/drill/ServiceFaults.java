package io.nut.cli.drill;

import io.nut.cli.local.Daemon;
import io.nut.core.config.ServerConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** The scenarios in which memcached, ZooKeeper or HBase fails. */
final class ServiceFaults {
  private ServiceFaults() {}

  static void breakMemcached(Stage stage) throws IOException, InterruptedException {
    List<Daemon> memcached = List.of(stage.cluster.daemon("memcached"));
    stage.startCachedLoad();
    for (String signal : List.of("STOP", "CONT", "KILL")) {
      stage.signal(signal, memcached);
      stage.pause(4);
    }
    stage.restart(memcached);
  }

  static void stopZooKeeper(Stage stage) throws IOException, InterruptedException {
    List<Daemon> zooKeeper = List.of(stage.cluster.daemon("zookeeper"));
    stage.startLoad();
    stage.signal("KILL", zooKeeper);
    stage.pause(30);
    stage.restart(zooKeeper);
    stage.awaitWhole();
    // ZooKeeper brings the old sessions back from its log, and they expire a little later.
    Thread.sleep(Duration.ofMillis(2L * ServerConfig.DEFAULT.sessionTimeoutMillis()));
  }

  static void restartHBase(Stage stage) throws IOException, InterruptedException {
    stage.startLoad();
    killAndRestartHBase(stage);
  }

  static void killAndRestartHBase(Stage stage) throws IOException, InterruptedException {
    List<Daemon> hbase = List.of(stage.cluster.daemon("hbase"));
    stage.load().allowErrorsNaming("HBase");
    stage.signal("KILL", hbase);
    Stage.await("searches to fail", stage.load()::hasSeenOutage);
    stage.pause(3);
    stage.restart(hbase);
    stage.awaitAnswers();
  }
}
