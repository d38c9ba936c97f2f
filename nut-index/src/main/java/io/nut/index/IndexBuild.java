package io.nut.index;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Futures;
import io.nut.core.ErrorCode;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.cluster.ClusterSettings;
import io.nut.core.cluster.ClusterWatcher;
import io.nut.core.cluster.Coordinator;
import io.nut.core.cluster.Generation;
import io.nut.core.config.NutConfig;
import io.nut.core.schema.Schema;
import io.nut.db.DocumentTable;
import io.nut.db.DocumentTables;
import io.nut.db.HadoopSettings;
import io.nut.db.Repository;
import io.nut.index.BuildListener.Step;
import io.nut.index.infer.SchemaChoice;
import io.nut.index.input.InputFile;
import io.nut.index.input.InputFiles;
import io.nut.index.job.BuildJob;
import io.nut.index.job.JobOutput;
import io.nut.index.publish.BuildClaim;
import io.nut.index.publish.Publisher;
import io.nut.index.publish.Sweeper;
import io.nut.lucene.shard.Manifest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;
import org.apache.lucene.util.IORunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds one generation and publishes it. If any step fails, searches go on as before. */
public final class IndexBuild {
  private static final Logger LOG = LoggerFactory.getLogger(IndexBuild.class);

  /** How long a killed build keeps the next one waiting. */
  private static final Duration SESSION = Duration.ofSeconds(8);

  private static final long INPUT_BYTES_PER_SHARD = 4L << 30;

  private final BuildRequest request;
  private final BuildListener listener;
  private final List<InputFile> files;
  private final Configuration conf;
  private final ClusterWatcher cluster;
  private final BuildClaim claim;
  private final Repository repository;
  private final Publisher publisher;

  private IndexBuild(
      NutConfig config,
      BuildRequest request,
      BuildListener listener,
      List<InputFile> files,
      ClusterSettings settings,
      ClusterWatcher cluster,
      BuildClaim claim) {
    this.request = request;
    this.listener = listener;
    this.files = files;
    this.conf = HadoopSettings.create(config.hadoop());
    settings.hbase().forEach(conf::set);
    this.cluster = cluster;
    this.claim = claim;
    this.repository = new Repository(settings.repository(), conf);
    this.publisher = new Publisher(claim, cluster, config.build());
  }

  /** Blocks until the new generation is searchable. An interrupt abandons it. */
  public static BuildReport run(NutConfig config, BuildRequest request, BuildListener listener)
      throws IOException, InterruptedException {
    Stopwatch elapsed = Stopwatch.createStarted();
    List<InputFile> files =
        InputFiles.find(request.inputs(), HadoopSettings.create(config.hadoop()), listener::note);
    try (Coordinator coordinator = Coordinator.connect(config.zookeeper(), SESSION);
        ClusterWatcher cluster =
            ClusterWatcher.start(coordinator, ClusterWatcher.ALL_GROUPS, () -> {})) {
      ClusterSettings settings = coordinator.readSettings();
      if (cluster.state().servers().isEmpty()) {
        throw new NutException(
            ErrorCode.UNAVAILABLE, "no search server is running, so nothing could be published");
      }
      BuildClaim claim = new BuildClaim(coordinator, request.index(), listener::note);
      return new IndexBuild(config, request, listener, files, settings, cluster, claim)
          .run(elapsed);
    }
  }

  private BuildReport run(Stopwatch elapsed) throws IOException, InterruptedException {
    Schema schema = settleSchema();
    int buckets = chooseBuckets();
    try (DocumentTables tables = new DocumentTables(conf);
        ExecutorService beside =
            Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name("nut-build-tables").factory())) {
      Sweeper sweeper = new Sweeper(repository, tables);
      // HBase takes a second or so to make or drop a table, which the job need not wait for.
      Future<?> table = beside.submit(() -> tables.create(claim.generation(), buckets));
      beside.execute(() -> tidy(() -> sweeper.sweep(claim.before())));
      try {
        JobOutput output = new JobOutput(repository.folder(claim.generation()), conf);
        BuildJob.Outcome built =
            new BuildJob(conf, schema, buckets, output)
                .run("nut build " + request.index(), files, progressOf(Step.INDEXING));
        review(built);
        listener.progress(Step.STORING, 0);
        Futures.getUnchecked(table);
        Generation generation = store(built, schema, buckets, output);
        publisher.publish(generation, progressOf(Step.PUBLISHING), listener::note);
        return new BuildReport(
            request.index(),
            generation.id().number(),
            built.documents(),
            built.replaced(),
            buckets,
            generation.levels(),
            elapsed.elapsed().toMillis() / 1000.0);
      } catch (IOException | InterruptedException | RuntimeException e) {
        beside.execute(() -> tidy(() -> abandon(sweeper)));
        throw e;
      }
    }
  }

  private Schema settleSchema() throws IOException {
    Generation published = claim.before().current();
    Schema known =
        request.schema() == null && published != null ? published.schema() : request.schema();
    Schema schema =
        new SchemaChoice(files, conf, listener::note, progressOf(Step.READING))
            .settle(known, request.idFields());
    if (known == null) {
      listener.inferred(schema);
    }
    return schema;
  }

  /** By default each slot of the widest group gets a shard, and no shard gets too large. */
  private int chooseBuckets() {
    if (request.shards() != null) {
      return request.shards();
    }
    Generation published = claim.before().current();
    if (published != null) {
      return published.buckets();
    }
    int slots =
        cluster.state().groups().stream().mapToInt(group -> group.spec().slots()).max().orElse(1);
    long bytes = files.stream().mapToLong(InputFile::bytes).sum();
    return Math.clamp(
        slots * (1 + bytes / INPUT_BYTES_PER_SHARD / slots), 1, Limits.SHARDS_PER_LEVEL);
  }

  private void review(BuildJob.Outcome built) {
    Generation published = claim.before().current();
    if (published != null && built.documents() * 2 < published.documents() && !request.force()) {
      throw NutException.invalidInput(
          "the input has %s and the published index has %,d, so it was not published; if that is right, add --force"
              .formatted(Messages.count(built.documents(), "document"), published.documents()));
    }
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

  private Generation store(BuildJob.Outcome built, Schema schema, int buckets, JobOutput output)
      throws IOException {
    try {
      if (built.documents() > 0) {
        BulkLoadHFiles.create(conf)
            .bulkLoad(DocumentTable.name(claim.generation()), output.hfiles());
      }
    } catch (IOException e) {
      throw NutException.unavailable("cannot load the documents into HBase", e);
    }
    Generation generation =
        new Generation(
            claim.generation(),
            schema,
            buckets,
            built.levelBounds(),
            built.documents(),
            0,
            Instant.now().truncatedTo(ChronoUnit.SECONDS));
    List<String> origin = files.stream().map(file -> file.uri().toString()).toList();
    output.seal(
        new Manifest(request.index(), generation, origin, built.statistics(), built.folders()));
    return generation;
  }

  private void abandon(Sweeper sweeper) throws IOException {
    if (publisher.withdraw()) {
      sweeper.remove(claim.generation());
    }
  }

  private DoubleConsumer progressOf(Step step) {
    return fraction -> listener.progress(step, fraction);
  }

  private static void tidy(IORunnable removal) {
    try {
      removal.run();
    } catch (IOException | NutException e) {
      LOG.warn("The next build of this index will try again to remove what is unused", e);
    }
  }
}
