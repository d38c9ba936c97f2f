package io.nut.index;

import com.google.common.base.Stopwatch;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.IndexJob;
import io.nut.core.cluster.IndexState;
import io.nut.core.cluster.Lineage;
import io.nut.core.config.NutConfig;
import io.nut.core.schema.Schema;
import io.nut.db.HadoopSettings;
import io.nut.index.infer.SchemaChoice;
import io.nut.index.input.InputFile;
import io.nut.index.input.InputFiles;
import io.nut.index.job.BuildJob;
import io.nut.index.job.JobPlan;
import io.nut.index.job.RowsPart;
import io.nut.index.publish.Publisher;
import io.nut.index.publish.ShrinkGuard;
import io.nut.index.state.ClusterAccess;
import io.nut.index.state.JobClaim;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds one generation from files, and publishes it. If any step fails, searches go on as before.
 */
public final class IndexBuild {
  private static final long INPUT_BYTES_PER_SHARD = 4L << 30;

  private final ClusterAccess cluster;
  private final BuildRequest request;
  private final BuildListener listener;
  private final ShrinkGuard guard;
  private final List<InputFile> files;
  private long replaced;

  private IndexBuild(
      ClusterAccess cluster,
      BuildRequest request,
      BuildListener listener,
      ShrinkGuard guard,
      List<InputFile> files) {
    this.cluster = cluster;
    this.request = request;
    this.listener = listener;
    this.guard = guard;
    this.files = files;
  }

  /** Blocks until the new generation is searchable. An interrupt abandons it. */
  public static BuildReport run(
      NutConfig config, BuildRequest request, BuildListener listener, ShrinkGuard.Census census)
      throws IOException, InterruptedException {
    Stopwatch elapsed = Stopwatch.createStarted();
    List<InputFile> files =
        InputFiles.find(request.inputs(), HadoopSettings.create(config.hadoop()), listener::note);
    try (ClusterAccess cluster = new ClusterAccess(config)) {
      cluster.requireServers();
      return new IndexBuild(cluster, request, listener, new ShrinkGuard(cluster, census), files)
          .run(elapsed);
    }
  }

  private BuildReport run(Stopwatch elapsed) throws IOException, InterruptedException {
    // Chosen before waiting for another build, so that the writes made meanwhile are replayed.
    Optional<UUID> chosenFor = cluster.states().find(request.index()).map(IndexState::uuid);
    Watermark chosen = Watermark.choose(cluster, request.index(), request.asOf());
    Function<IndexState, Watermark> watermarkOf =
        state -> chosenFor.equals(Optional.of(state.uuid())) ? chosen : new Watermark(0, 0);
    try (JobClaim claim =
        JobClaim.begin(
            cluster,
            request.index(),
            IndexJob.Kind.BUILD,
            listener::note,
            draft ->
                new JobClaim.Needs(
                    List.of(draft.takeNumber()), watermarkOf.apply(draft.state()).position()))) {
      Watermark watermark = watermarkOf.apply(claim.began());
      Generation previous =
          claim.began().current() != null ? claim.began().current() : claim.began().staged();
      JobPlan plan =
          new JobPlan(
              settleSchema(previous),
              chooseBuckets(previous),
              null,
              RowsPart.of(files, cluster.conf()));
      Generation generation =
          new GenerationMaker(cluster, claim, listener)
              .make(
                  plan,
                  watermark.position(),
                  new Lineage(claim.generation().number(), watermark.position()),
                  files.stream().map(file -> file.uri().toString()).toList(),
                  built -> review(built, watermark));
      Publisher publisher = new Publisher(cluster, claim, listener);
      if (request.publish()) {
        publisher.publish(generation);
      } else {
        publisher.stage(generation);
      }
      return BuildReport.of(
          cluster,
          request.index(),
          generation,
          replaced,
          watermark.superseded(),
          request.publish(),
          elapsed);
    }
  }

  private Schema settleSchema(@Nullable Generation previous) throws IOException {
    Schema known =
        request.schema() == null && previous != null ? previous.schema() : request.schema();
    Schema schema =
        new SchemaChoice(
                files,
                cluster.conf(),
                listener::note,
                fraction -> listener.progress(BuildListener.Step.READING, fraction))
            .settle(known, request.idFields());
    if (known == null) {
      listener.inferred(schema);
    }
    return schema;
  }

  /** By default each slot of the widest group gets a shard, and no shard gets too large. */
  private int chooseBuckets(@Nullable Generation previous) {
    if (request.shards() != null) {
      return request.shards();
    }
    if (previous != null) {
      return previous.buckets();
    }
    int slots =
        cluster.state().groups().stream().mapToInt(group -> group.spec().slots()).max().orElse(1);
    long bytes = files.stream().mapToLong(InputFile::bytes).sum();
    return Math.clamp(
        slots * (1 + bytes / INPUT_BYTES_PER_SHARD / slots), 1, Limits.SHARDS_PER_LEVEL);
  }

  private void review(BuildJob.Outcome built, Watermark watermark) {
    if (request.publish() && !request.force()) {
      guard.check(request.index(), built.documents(), watermark.position());
    }
    replaced = built.replaced();
    built
        .replacedId()
        .ifPresent(id ->
            listener.note(
                "%s gave way to a later row with the same id, such as %s."
                    .formatted(Messages.count(built.replaced(), "row"), Messages.quote(id))));
    if (request.schema() == null && !built.storedOnly().isEmpty()) {
      listener.note(
          "Not in the schema, so stored but not searched: "
              + Messages.list(built.storedOnly())
              + ".");
    }
    if (built.documents() > 0 && !built.emptyFields().isEmpty()) {
      listener.note("No document has a value in: " + String.join(", ", built.emptyFields()) + ".");
    }
  }
}
