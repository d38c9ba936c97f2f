package io.nut.cli.drill;

import io.nut.cli.local.Daemon;
import io.nut.core.cluster.GroupSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** The scenarios in which several search servers come or go. */
final class GroupFaults {
  private static final int RANDOM_ROUNDS = 6;
  private static final int BRIEF_RANDOM_ROUNDS = 2;

  private GroupFaults() {}

  static void killNeighbours(Stage stage) throws IOException, InterruptedException {
    stage.startLoad();
    List<Daemon> neighbours = List.of(stage.runner(0), stage.runner(1), stage.runner(2));
    stage.signal("KILL", neighbours);
    stage.awaitTakeover(neighbours);
    stage.pause(3);
    stage.restart(neighbours);
  }

  static void killGroup(Stage stage) throws IOException, InterruptedException {
    stage.startLoad();
    List<Daemon> group = stage.serversOf("g1");
    stage.signal("KILL", group);
    stage.pause(6);
    stage.restart(group);
  }

  /** The one server left loads the lost slot from the repository, beside its own. */
  static void loseEveryCopy(Stage stage) throws IOException, InterruptedException {
    Stage.await(
        "each slot to have just two copies",
        () ->
            stage.state().servers().stream()
                .allMatch(server -> server.slot() == null || server.loadedSlots().size() == 1));
    stage.startLoad();
    List<Daemon> copies = List.of(stage.runner(0), stage.spare());
    stage.load().allowErrorsNaming("cannot search shard");
    stage.signal("KILL", copies);
    Stage.await("searches to fail", stage.load()::hasSeenOutage);
    Stage.await("the dead to leave", () -> stage.state().servers().size() == 1);
    stage.awaitAnswers();
    stage.restart(copies);
  }

  static void resize(Stage stage) throws IOException, InterruptedException {
    stage.startLoad();
    List<Daemon> old = stage.serversOf("g1");
    GroupSpec wider = new GroupSpec(3, 0, 0);
    stage.timeline.add("start group wide, with 3 slots");
    for (int server = 1; server <= wider.slots(); server++) {
      stage.cluster.startServer(
          "wide-s" + server, "wide", wider, stage.cluster.configFile(), List.of());
    }
    stage.awaitWhole();
    stage.pause(3);
    stage.signal("TERM", old);
    Stage.await("group g1 to drain", () -> old.stream().noneMatch(Daemon::isRunning));
  }

  /** Each round breaks any number of one group's servers, and perhaps a service besides. */
  static void mixFaults(Stage stage) throws IOException, InterruptedException {
    Random random = new Random(stage.options.seed());
    stage.startLoad();
    for (int round = stage.options.brief() ? BRIEF_RANDOM_ROUNDS : RANDOM_ROUNDS;
        round > 0;
        round--) {
      List<Daemon> victims = new ArrayList<>(stage.serversOf("g" + (1 + random.nextInt(2))));
      Collections.shuffle(victims, random);
      victims.subList(1 + random.nextInt(victims.size()), victims.size()).clear();
      if (random.nextInt(3) == 0) {
        victims.add(random.nextInt(victims.size() + 1), stage.cluster.daemon("zookeeper"));
      }
      List<Daemon> frozen = new ArrayList<>();
      for (Daemon victim : victims) {
        String signal = List.of("KILL", "STOP", "TERM").get(random.nextInt(3));
        stage.signal(signal, List.of(victim));
        if (signal.equals("STOP")) {
          frozen.add(victim);
        }
        stage.pause(random.nextInt(3));
      }
      stage.pause(1 + random.nextInt(6));
      if (!frozen.isEmpty()) {
        stage.signal("CONT", frozen);
      }
      victims.removeAll(frozen);
      // A server cannot start without ZooKeeper.
      victims.sort(Comparator.comparing(victim -> !victim.name().equals("zookeeper")));
      stage.restart(victims);
      stage.awaitWhole();
    }
  }
}
