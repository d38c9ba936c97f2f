package io.nut.index.publish;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Ints;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.cluster.ClusterState;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.GenerationId;
import io.nut.core.cluster.IndexState;
import io.nut.core.cluster.ServerAdvert;
import io.nut.core.config.BuildConfig;
import io.nut.index.BuildListener;
import io.nut.index.state.ClusterAccess;
import io.nut.index.state.IndexDraft;
import io.nut.index.state.JobClaim;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** Has the servers load a job's generation, and then names it in the index's state in one write. */
public final class Publisher {
  private static final Duration POLL = Duration.ofMillis(20);

  /** How long the cluster may go without any way to get a copy of some shard. */
  private static final Duration HOPELESS = Duration.ofSeconds(15);

  private final ClusterAccess cluster;
  private final JobClaim claim;
  private final BuildListener listener;
  private final BuildConfig config;

  public Publisher(ClusterAccess cluster, JobClaim claim, BuildListener listener) {
    this.cluster = cluster;
    this.claim = claim;
    this.listener = listener;
    this.config = cluster.config().build();
  }

  /** Blocks until the generation is current. */
  public void publish(Generation generation) throws InterruptedException {
    finish(generation, draft -> draft.publish(generation, Instant.now(), config));
  }

  /** Blocks until the generation can be searched as the staged one. */
  public void stage(Generation generation) throws InterruptedException {
    finish(generation, draft -> draft.stage(generation));
  }

  private void finish(Generation generation, Consumer<IndexDraft> naming)
      throws InterruptedException {
    claim.update((draft, job) -> draft.putJob(job.withLoading(generation)));
    awaitServers(generation);
    IndexState state = claim.update((draft, job) -> naming.accept(draft));
    claim.succeed();
    try {
      cluster.states().copies().save(claim.index(), state);
    } catch (IOException e) {
      listener.note(
          "The repository's copy of the index's state is behind, until the maintainer saves it: "
              + e.getMessage());
    }
  }

  private void awaitServers(Generation generation) throws InterruptedException {
    Stopwatch waited = Stopwatch.createStarted();
    Duration lastUncovered = Duration.ZERO;
    Duration lastHopeful = Duration.ZERO;
    while (true) {
      claim.check();
      ClusterState state = cluster.state();
      List<ServerAdvert> servers = state.servers();
      List<ServerAdvert> loading =
          servers.stream().filter(server -> !server.hasFinishedLoading(generation.id())).toList();
      int uncovered = Ints.indexOf(state.countCopies(generation), 0);
      listener.progress(
          BuildListener.Step.PUBLISHING, 1 - loading.size() / Math.max(1.0, servers.size()));
      if (uncovered < 0 && loading.isEmpty()) {
        return;
      }
      if (uncovered < 0
          && waited.elapsed().minus(lastUncovered).toSeconds() >= config.stragglerSeconds()) {
        listener.note(
            "Went on without waiting longer for "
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
