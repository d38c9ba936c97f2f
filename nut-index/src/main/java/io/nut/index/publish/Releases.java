package io.nut.index.publish;

import static java.util.Objects.requireNonNull;

import io.nut.core.NutException;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.IndexJob;
import io.nut.core.cluster.IndexState;
import io.nut.index.BuildListener;
import io.nut.index.state.ClusterAccess;
import io.nut.index.state.IndexDraft;
import io.nut.index.state.JobClaim;
import io.nut.index.state.Sweeper;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes which of an index's stored generations is searched, or ends the index. Calls block. */
public final class Releases {
  private final ClusterAccess cluster;
  private final String index;
  private final BuildListener listener;

  /**
   * A generation that has been made current.
   *
   * @param replayed how many live writes lie on top of it
   */
  public record Report(String index, long generation, long documents, long replayed) {}

  public Releases(ClusterAccess cluster, String index, BuildListener listener) {
    this.cluster = cluster;
    this.index = index;
    this.listener = listener;
  }

  /** {@code guard} is null to publish whatever the size. */
  public Report publishStaged(@Nullable ShrinkGuard guard)
      throws IOException, InterruptedException {
    Generation staged = stagedIn(cluster.states().get(index));
    if (guard != null) {
      guard.check(index, staged.documents(), staged.logPosition());
    }
    return publish(staged);
  }

  /** Returns the number of the generation that was staged. */
  public long discardStaged() throws IOException {
    IndexState state =
        cluster.states().findToChange(index).orElseThrow(() -> cluster.states().unknown(index));
    Generation staged = stagedIn(state);
    var unused =
        cluster
            .states()
            .update(
                index,
                state.uuid(),
                draft -> {
                  if (staged.equals(draft.state().staged())) {
                    draft.stage(null);
                  }
                });
    new Sweeper(cluster).sweep(index);
    return staged.id().number();
  }

  /** With no number, goes back to the build before the current one. Live writes stay. */
  public Report rollBack(@Nullable Long number) throws IOException, InterruptedException {
    IndexState state = cluster.states().get(index);
    return publish(number == null ? previous(state) : numbered(state, number));
  }

  /** Removes the index and all its data. Jobs that are working on it give up. */
  public void drop() throws IOException {
    IndexState state =
        cluster.states().findToChange(index).orElseThrow(() -> cluster.states().unknown(index));
    var unused = cluster.states().update(index, state.uuid(), IndexDraft::drop);
    new Sweeper(cluster).sweep(index);
  }

  private Report publish(Generation generation) throws IOException, InterruptedException {
    cluster.requireServers();
    try (JobClaim claim =
        JobClaim.begin(
            cluster,
            index,
            IndexJob.Kind.PUBLISH,
            listener::note,
            draft -> {
              if (!draft.state().kept().contains(generation)) {
                throw NutException.invalidRequest(
                    "generation %d of %s has just been removed"
                        .formatted(generation.id().number(), index));
              }
              return new JobClaim.Needs(
                  List.of(generation.id().number()), generation.logPosition());
            })) {
      new Publisher(cluster, claim, listener).publish(generation);
      long replayed =
          cluster
              .log(generation.id().index())
              .tally(generation.logPosition(), cluster.logEnd(claim.began()))
              .changes();
      return new Report(index, generation.id().number(), generation.documents(), replayed);
    }
  }

  private Generation stagedIn(IndexState state) {
    if (state.staged() == null) {
      throw NutException.invalidRequest(
          "%s has no staged generation; make one with: nut build %1$s FILE --no-publish"
              .formatted(index));
    }
    return state.staged();
  }

  /** Going back over a compaction changes no document, so it is only the last resort. */
  private Generation previous(IndexState state) {
    Comparator<Generation> byAge =
        Comparator.comparingLong((Generation generation) -> generation.lineage().build())
            .thenComparingLong(generation -> generation.id().number());
    Generation current = state.current();
    List<Generation> earlier =
        state.retired().stream()
            .map(IndexState.Retired::generation)
            .filter(old -> current != null && byAge.compare(old, current) < 0)
            .sorted(byAge.reversed())
            .toList();
    return earlier.stream()
        .filter(old -> !old.lineage().equals(requireNonNull(current).lineage()))
        .findFirst()
        .or(() -> earlier.stream().findFirst())
        .orElseThrow(() ->
            NutException.invalidRequest(
                "no earlier generation of %s is kept; see: nut generations %1$s".formatted(index)));
  }

  private Generation numbered(IndexState state, long number) {
    if (state.staged() != null && state.staged().id().number() == number) {
      throw NutException.invalidRequest(
          "generation %d is staged; run: nut publish %s".formatted(number, index));
    }
    List<Generation> published =
        Stream.concat(
                Stream.ofNullable(state.current()),
                state.retired().stream().map(IndexState.Retired::generation))
            .toList();
    return published.stream()
        .filter(generation -> generation.id().number() == number)
        .findFirst()
        .orElseThrow(() ->
            NutException.invalidRequest(
                "generation %d of %s is not kept; choose from %s"
                    .formatted(
                        number,
                        index,
                        published.stream()
                            .map(generation -> generation.id().number())
                            .sorted()
                            .toList())));
  }
}
