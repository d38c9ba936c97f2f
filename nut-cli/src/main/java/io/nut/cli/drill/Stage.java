package io.nut.cli.drill;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Stopwatch;
import com.google.common.io.Closer;
import io.nut.cli.local.Daemon;
import io.nut.cli.local.LocalCluster;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.cluster.ClusterState;
import io.nut.core.cluster.ServerAdvert;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a scenario acts on: the throwaway cluster, the load, and ways to wait for the cluster. */
final class Stage {
  private static final Duration POLL = Duration.ofMillis(10);
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  final LocalCluster cluster;
  final DrillOptions options;
  final Timeline timeline;

  private final Drills drills;
  private final Closer props;
  private @Nullable SteadyLoad load;
  private @Nullable WriteLoad writes;
  private long writesBefore;
  private long lostWrites;
  private double lastFault;
  private @Nullable Double takeover;

  /** What the scenario opens is left to {@code props} to close. */
  Stage(
      Drills drills, LocalCluster cluster, DrillOptions options, Timeline timeline, Closer props) {
    this.drills = drills;
    this.cluster = cluster;
    this.options = options;
    this.timeline = timeline;
    this.props = props;
  }

  /** Starts the load with the page cache off, and lets it run a little. */
  void startLoad() throws InterruptedException {
    startLoad(false);
  }

  void startCachedLoad() throws InterruptedException {
    startLoad(true);
  }

  private void startLoad(boolean cached) throws InterruptedException {
    load = new SteadyLoad(drills.probes(), options.rate(), cached, timeline);
    load.start();
    timeline.add(
        "load starts: %d searches a second, page cache %s"
            .formatted(options.rate(), cached ? "on" : "off"));
    pause(3);
  }

  SteadyLoad load() {
    return requireNonNull(load);
  }

  void pause(int seconds) throws InterruptedException {
    Thread.sleep(options.pause(seconds));
  }

  /** Notes a fault that is about to be made. Takeover times count from it. */
  void fault(String what) {
    timeline.add(what);
    lastFault = timeline.now();
  }

  void signal(String signal, List<Daemon> daemons) throws IOException, InterruptedException {
    fault("kill -" + signal + " " + daemons.stream().map(Daemon::name).collect(joining(" ")));
    Daemon.signal(signal, daemons);
  }

  void restart(List<Daemon> daemons) throws IOException, InterruptedException {
    for (Daemon daemon : daemons) {
      daemon.kill();
      timeline.add("start " + daemon.name());
      daemon.restart();
    }
  }

  Relay relayTo(int port) throws IOException {
    return props.register(new Relay(port));
  }

  Process startRebuild(int shards) throws IOException {
    return own(drills.startBuild(shards));
  }

  /** The process is killed at the drill's end, if it still runs. */
  Process own(Process process) {
    props.register(process::destroyForcibly);
    return process;
  }

  /** Starts the searches, and writes to another index beside them. */
  WriteLoad startWrites() throws IOException, InterruptedException {
    WriteLoad started = drills.writes(cluster);
    writes = started;
    writesBefore = started.acknowledged();
    props.register(started::kill);
    started.start();
    awaitMoreWrites();
    timeline.add("writes start");
    startLoad();
    return started;
  }

  void awaitMoreWrites() throws InterruptedException {
    requireNonNull(writes).awaitMore();
  }

  void auditWrites() throws IOException, InterruptedException {
    lostWrites = requireNonNull(writes).audit(timeline);
  }

  ClusterState state() {
    return drills.state();
  }

  Daemon runner(int slot) {
    return server(server -> Objects.equals(server.slot(), slot));
  }

  Daemon spare() {
    return server(server -> server.slot() == null);
  }

  List<Daemon> serversOf(String group) {
    return state().servers().stream()
        .filter(server -> server.group().equals(group))
        .map(server -> cluster.daemon(server.id()))
        .toList();
  }

  /** Waits until others run the slots of the {@code lost}, and notes how long that took. */
  void awaitTakeover(List<Daemon> lost) throws InterruptedException {
    Set<String> ids = lost.stream().map(Daemon::name).collect(toSet());
    await("a takeover", () -> drills.isRunWithout(ids));
    recovered();
  }

  /** Waits out an outage in which errors were allowed, and notes how long it lasted. */
  void awaitAnswers() throws InterruptedException {
    await("searches to work", load()::isAnswering);
    recovered();
    timeline.add("searches work again");
    await("searches to keep working", load()::isSteady);
    load().allowErrorsNaming(null);
  }

  /** Waits until redundancy is whole, with exactly the servers that are running. */
  void awaitWhole() throws InterruptedException {
    Set<Long> running =
        cluster.servers().stream()
            .flatMap(server -> server.process().stream())
            .map(ProcessHandle::pid)
            .collect(toSet());
    await(
        "redundancy",
        () ->
            state().servers().stream().map(ServerAdvert::pid).collect(toSet()).equals(running)
                && drills.isRedundant());
    timeline.addOnce("redundancy is whole");
  }

  static void await(String what, BooleanSupplier condition) throws InterruptedException {
    Stopwatch waited = Stopwatch.createStarted();
    while (!condition.getAsBoolean()) {
      if (waited.elapsed().compareTo(PATIENCE) > 0) {
        throw new NutException(ErrorCode.TIMEOUT, "gave up waiting for " + what);
      }
      Thread.sleep(POLL);
    }
  }

  DrillReport finish(Scenario scenario, @Nullable String unfinished) {
    SteadyLoad ran =
        load != null ? load : new SteadyLoad(drills.probes(), options.rate(), false, timeline);
    return ran.finish(
        scenario.label(),
        new DrillReport.Writes(
            writes == null ? 0 : writes.acknowledged() - writesBefore, lostWrites),
        takeover,
        unfinished);
  }

  private void recovered() {
    takeover =
        Math.max(
            requireNonNullElse(takeover, 0.0),
            Math.round(100 * (timeline.now() - lastFault)) / 100.0);
  }

  private Daemon server(Predicate<ServerAdvert> wanted) {
    return cluster.daemon(
        state().servers().stream()
            .filter(wanted)
            .findFirst()
            .orElseThrow(() ->
                new NutException(
                    ErrorCode.UNAVAILABLE, "no server has the role that the drill needs"))
            .id());
  }
}
