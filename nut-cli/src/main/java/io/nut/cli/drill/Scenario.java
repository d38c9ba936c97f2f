package io.nut.cli.drill;

import com.google.common.base.Ascii;
import io.nut.cli.local.Shape;
import io.nut.core.Messages;
import io.nut.core.cluster.GroupSpec;
import java.io.IOException;
import java.util.List;

/** The drills, each with the cluster that it needs. */
@SuppressWarnings("ImmutableEnumChecker") // records of numbers, and references to static methods
public enum Scenario {
  KILL("kill -9 a server", Shape.DEFAULT, ServerFaults::kill),
  FREEZE("SIGSTOP a server, then resume it", Shape.DEFAULT, ServerFaults::freeze),
  SESSION_EXPIRY(
      "a server loses its ZooKeeper session and keeps running",
      Shape.DEFAULT,
      ServerFaults::expireSession),
  PARTITION(
      "a server is cut off from clients, but not from ZooKeeper",
      Shape.DEFAULT,
      ServerFaults::partition),
  ROLLING_RESTART(
      "SIGTERM and restart each server in turn", Shape.DEFAULT, ServerFaults::restartEach),
  CORRUPT_SHARD(
      "a server restarts on a damaged shard file", Shape.DEFAULT, ServerFaults::corruptShard),
  PUBLISH("a server dies during a publish", Shape.DEFAULT, ServerFaults::dieDuringPublish),
  NO_COPY(
      "both copies of a slot die; errors are expected until it is loaded again",
      Shape.DEFAULT,
      GroupFaults::loseEveryCopy),
  MEMCACHED("memcached is frozen, then killed", Shape.DEFAULT, ServiceFaults::breakMemcached),
  ZOOKEEPER("ZooKeeper is down for 30 s", Shape.DEFAULT, ServiceFaults::stopZooKeeper),
  HBASE(
      "HBase is killed and restarted; errors are expected meanwhile",
      Shape.DEFAULT,
      ServiceFaults::restartHBase),
  WRITER(
      "kill -9 the writer, and check every acknowledged write",
      Shape.DEFAULT,
      WriteFaults::killWriter),
  WRITE_SERVER("kill -9 servers during writes", Shape.DEFAULT, WriteFaults::killServer),
  BUILDER(
      "kill -9 a build during writes, and build again", Shape.DEFAULT, WriteFaults::killBuilder),
  MAINTAINER(
      "kill -9 the maintainer in a compaction during writes",
      Shape.DEFAULT,
      WriteFaults::killMaintainer),
  WRITE_HBASE(
      "kill -9 HBase during writes; errors are expected meanwhile",
      Shape.DEFAULT,
      WriteFaults::killHBase),
  RESIZE(
      "a group with another slot count joins, and the old one leaves",
      Shape.DEFAULT,
      GroupFaults::resize),
  NEIGHBOURS(
      "kill -9 three neighbouring servers at once",
      new Shape(1, new GroupSpec(4, 0, 3)),
      GroupFaults::killNeighbours),
  GROUP("kill -9 a whole group", new Shape(2, new GroupSpec(2, 0, 1)), GroupFaults::killGroup),
  RANDOM("a seeded mix of faults", new Shape(2, new GroupSpec(2, 0, 1)), GroupFaults::mixFaults);

  /** What a drill does. */
  interface Script {
    void play(Stage stage) throws IOException, InterruptedException;
  }

  private final String description;
  private final Shape shape;

  private final Script script;

  Scenario(String description, Shape shape, Script script) {
    this.description = description;
    this.shape = shape;
    this.script = script;
  }

  public static Scenario ofLabel(String label) {
    return Messages.choose("scenario", label, List.of(values()), Scenario::label);
  }

  public String label() {
    return Ascii.toLowerCase(name()).replace('_', '-');
  }

  public String description() {
    return description;
  }

  Shape shape() {
    return shape;
  }

  Script script() {
    return script;
  }
}
