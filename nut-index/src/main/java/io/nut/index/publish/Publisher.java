package io.nut.index.publish;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Ints;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.cluster.ClusterState;
import io.nut.core.cluster.ClusterWatcher;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.GenerationId;
import io.nut.core.cluster.ServerAdvert;
import io.nut.core.config.BuildConfig;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** Has the servers load a generation, and then flips the index to it in one write. */
public final class Publisher {
  private static final Duration POLL = Duration.ofMillis(20);

  /** How long the cluster may go without any way to get a copy of some shard. */
  private static final Duration HOPELESS = Duration.ofSeconds(15);

  private final BuildClaim claim;
  private final ClusterWatcher cluster;
  private final BuildConfig config;

  public Publisher(BuildClaim claim, ClusterWatcher cluster, BuildConfig config) {
    this.claim = claim;
    this.cluster = cluster;
    this.config = config;
  }

  /**
   * Blocks until the generation is current. {@code progress} is told the fraction of servers ready.
   */
  public void publish(Generation generation, DoubleConsumer progress, Consumer<String> notes)
      throws InterruptedException {
    claim.update(state -> state.withStaged(generation));
    awaitServers(generation, progress, notes);
    Duration grace = Duration.ofSeconds(config.graceSeconds());
    claim.update(state ->
        state.isCurrent(generation.id())
            ? state
            : state.withCurrent(generation, Instant.now().plus(grace)));
  }

  /** Takes back what a failed build staged. Returns whether nothing refers to its generation. */
  public boolean withdraw() {
    return !claim.update(state -> state.withStaged(null)).isCurrent(claim.generation());
  }

  private void awaitServers(Generation generation, DoubleConsumer progress, Consumer<String> notes)
      throws InterruptedException {
    Stopwatch waited = Stopwatch.createStarted();
    Duration lastUncovered = Duration.ZERO;
    Duration lastHopeful = Duration.ZERO;
    while (true) {
      ClusterState state = cluster.state();
      List<ServerAdvert> servers = state.servers();
      List<ServerAdvert> loading =
          servers.stream().filter(server -> !server.hasFinishedLoading(generation.id())).toList();
      int uncovered = Ints.indexOf(state.countCopies(generation), 0);
      progress.accept(1 - loading.size() / Math.max(1.0, servers.size()));
      if (uncovered < 0 && loading.isEmpty()) {
        return;
      }
      if (uncovered < 0
          && waited.elapsed().minus(lastUncovered).toSeconds() >= config.stragglerSeconds()) {
        notes.accept(
            "Published without waiting longer for "
                + loading.stream().map(ServerAdvert::id).collect(joining(", "))
                + ".");
        return;
      }
      if (uncovered >= 0) {
        lastUncovered = waited.elapsed();
        if (loading.stream().anyMatch(server -> server.problemWith(generation.id()).isEmpty())) {
          lastHopeful = lastUncovered;
        }
        if (lastUncovered.minus(lastHopeful).compareTo(HOPELESS) > 0
            || lastUncovered.toSeconds() >= config.loadTimeoutSeconds()) {
          throw notLoaded(generation.id(), uncovered, servers, lastUncovered);
        }
      }
      Thread.sleep(POLL);
    }
  }

  private static NutException notLoaded(
      GenerationId generation, int shard, List<ServerAdvert> servers, Duration waited) {
    String why =
        servers.stream()
            .flatMap(server ->
                server.problemWith(generation).stream()
                    .map(problem -> server.id() + ": " + problem))
            .findFirst()
            .orElse("see nut status");
    return new NutException(
        ErrorCode.UNAVAILABLE,
        "no search server loaded shard %d in %d s, so nothing was published; %s"
            .formatted(shard, waited.toSeconds(), why));
  }
}
