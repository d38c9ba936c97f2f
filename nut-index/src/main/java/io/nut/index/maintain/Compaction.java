package io.nut.index.maintain;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import io.nut.core.ErrorCode;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.GenerationId;
import io.nut.core.cluster.IndexJob;
import io.nut.core.cluster.IndexState;
import io.nut.core.schema.Schema;
import io.nut.db.ChangeLog;
import io.nut.db.DocumentStore;
import io.nut.db.HBaseLink;
import io.nut.index.BuildListener;
import io.nut.index.BuildReport;
import io.nut.index.BuildRequest;
import io.nut.index.GenerationMaker;
import io.nut.index.job.BuildJob;
import io.nut.index.job.JobPlan;
import io.nut.index.job.Part;
import io.nut.index.job.PartReader;
import io.nut.index.job.StoredReader;
import io.nut.index.publish.Publisher;
import io.nut.index.state.ClusterAccess;
import io.nut.index.state.JobClaim;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Folds an index's live writes into a new generation, with the same job as a build. It gives up if
 * another generation is published meanwhile.
 */
public final class Compaction {
  /** Rows differ in size, so this only spreads a long log over mappers. */
  private static final int LOG_PARTS = 4;

  private final ClusterAccess cluster;
  private final String index;
  private final BuildListener listener;

  public Compaction(ClusterAccess cluster, String index, BuildListener listener) {
    this.cluster = cluster;
    this.index = index;
    this.listener = listener;
  }

  /**
   * Blocks until the new generation is current. Empty if there was nothing to do.
   *
   * @param shards in each level; null keeps the count
   */
  public Optional<BuildReport> run(@Nullable Integer shards)
      throws IOException, InterruptedException {
    Stopwatch elapsed = Stopwatch.createStarted();
    BuildRequest.checkShards(shards);
    IndexState found = cluster.states().get(index);
    if (isPointless(publishedIn(found), cluster.logEnd(found), shards)) {
      return Optional.empty();
    }
    cluster.requireServers();
    try (JobClaim claim =
        JobClaim.begin(
            cluster,
            index,
            IndexJob.Kind.COMPACTION,
            listener::note,
            draft -> {
              Generation source = publishedIn(draft.state());
              return new JobClaim.Needs(
                  List.of(source.id().number(), draft.takeNumber()), source.logPosition());
            })) {
      Generation source = publishedIn(claim.began());
      long end = cluster.logEnd(claim.began());
      if (isPointless(source, end, shards)) {
        return Optional.empty();
      }
      long folded = cluster.log(source.id().index()).tally(source.logPosition(), end).changes();
      JobPlan plan =
          new JobPlan(
              source.schema(),
              requireNonNullElse(shards, source.buckets()),
              null,
              partsOf(source, end),
              0);
      Generation made =
          new GenerationMaker(cluster, claim, listener)
              .make(
                  plan,
                  end,
                  source.lineage(),
                  List.of("generation " + source.id().number(), "the log up to " + end),
                  (built, output) -> review(built, source.documents() + folded));
      new Publisher(cluster, claim, listener).publish(made);

      return Optional.of(BuildReport.of(cluster, index, made, folded, elapsed));
    }
  }

  private static boolean isPointless(Generation source, long end, @Nullable Integer shards) {
    return end == source.logPosition() && (shards == null || shards == source.buckets());
  }

  private Generation publishedIn(IndexState state) {
    if (state.current() == null) {
      throw cluster.states().unknown(index);
    }
    return state.current();
  }

  /** Of the versions of a document, that of the last part wins. */
  private static List<Part> partsOf(Generation source, long end) {
    List<Part> parts = new ArrayList<>();
    for (int bucket = 0; bucket < source.buckets(); bucket++) {
      parts.add(new TablePart(source.id(), bucket, source.documents() / source.buckets()));
    }
    long rowsPerPart = Math.ceilDiv(end - source.logPosition(), LOG_PARTS);
    for (long after = source.logPosition(); after < end; after += rowsPerPart) {
      parts.add(new LogPart(source.id().index(), after, Math.min(end, after + rowsPerPart)));
    }
    return parts;
  }

  private void review(BuildJob.Outcome built, long expected) {
    long read = built.documents() + built.replaced() + built.deleted();
    if (read != expected) {
      throw new NutException(
          ErrorCode.UNAVAILABLE,
          "HBase gave %,d of the %,d documents and writes of %s, so it was not compacted; rebuild or restore it"
              .formatted(read, expected, index));
    }
    if (built.misfits() > 0) {
      listener.note(
          "Written under another schema, so stored but not searched: "
              + Messages.count(built.misfits(), "value")
              + ".");
    }
  }

  /** The documents that were built into one bucket. */
  record TablePart(GenerationId generation, int bucket, long documents) implements Part {
    @Override
    public PartReader open(Configuration conf, Schema schema) {
      HBaseLink hbase = new HBaseLink(conf);
      AtomicLong read = new AtomicLong();
      return new StoredReader(
          schema,
          () ->
              new DocumentStore(hbase)
                  .scan(generation, bucket)
                  .peek(change -> read.incrementAndGet()),
          () -> read.get() / (1.0 + documents),
          hbase::close);
    }
  }

  /** The log's rows after one position and up to another. */
  record LogPart(UUID index, long after, long upTo) implements Part {
    @Override
    public PartReader open(Configuration conf, Schema schema) {
      HBaseLink hbase = new HBaseLink(conf);
      AtomicLong reached = new AtomicLong(after);
      return new StoredReader(
          schema,
          () ->
              new ChangeLog(hbase, index)
                  .rows(after, upTo)
                  .peek(row -> reached.set(row.position()))
                  .flatMap(row -> row.changes().stream()),
          () -> (double) (reached.get() - after) / (upTo - after),
          hbase::close);
    }
  }
}
