package io.nut.index.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nut.core.Json;
import io.nut.core.NutException;
import io.nut.index.job.Jobs;
import io.nut.index.report.LogFiles.LogFile;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;

/** Runs the report's job, here or on YARN, and joins its reducers' results. */
public final class ReportJob {
  private static final long MAPPER_BYTES = 64L << 20;
  private static final int GZIP_RATIO = 8;
  private static final int MAPPERS_PER_REDUCER = 32;
  private static final int MAX_REDUCERS = 64;

  /**
   * What a report covers.
   *
   * @param queries how many each list of queries holds
   * @param until the first moment that is left out
   */
  public record Scope(int queries, @Nullable Instant since, @Nullable Instant until) {
    private static final String PROPERTY = "nut.report.scope";
    private static final int MAX_QUERIES = 10_000;

    public Scope {
      if (queries < 1 || queries > MAX_QUERIES) {
        throw NutException.invalidRequest(
            "--top must be from 1 to %,d, not %d".formatted(MAX_QUERIES, queries));
      }
      if (since != null && until != null && !since.isBefore(until)) {
        throw NutException.invalidRequest("--since must be before --until");
      }
    }

    static Scope of(Configuration job) {
      return Json.read(job.get(PROPERTY).getBytes(UTF_8), Scope.class);
    }

    boolean covers(Call call) {
      return (since == null || call.timeMillis() >= since.toEpochMilli())
          && (until == null || call.timeMillis() < until.toEpochMilli());
    }
  }

  private ReportJob() {}

  /** {@code logs} are files, folders or globs. It blocks; an interrupt kills the job. */
  public static Report run(List<String> logs, Scope scope, Configuration conf)
      throws IOException, InterruptedException {
    List<LogFile> files = LogFiles.find(logs, conf);
    try (Jobs jobs = new Jobs(conf);
        Job job = jobs.create("nut report")) {
      Path listing = new Path(jobs.workFolder(), "logs");
      Path output = new Path(jobs.workFolder(), "report");
      List<List<LogFile>> shares = deal(share(files, jobs, job));
      try (OutputStream out = listing.getFileSystem(conf).create(listing)) {
        for (List<LogFile> share : shares) {
          out.write(Json.write(share));
          out.write('\n');
        }
      }
      configure(job, scope, shares.size());
      NLineInputFormat.addInputPath(job, listing);
      FileOutputFormat.setOutputPath(job, output);
      jobs.run(job, status -> {});
      return join(output, scope, conf);
    }
  }

  private static List<LogFile> share(List<LogFile> files, Jobs jobs, Job job) throws IOException {
    List<LogFile> shared = new ArrayList<>();
    for (LogFile file : files) {
      shared.add(new LogFile(jobs.share(new Path(file.uri())).toUri(), file.name(), file.bytes()));
    }
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(),
        shared.stream().map(file -> new Path(file.uri())).toArray(Path[]::new),
        job.getConfiguration());
    return shared;
  }

  /** Small files go to one mapper together, since a task costs more than reading one. */
  private static List<List<LogFile>> deal(List<LogFile> files) {
    List<List<LogFile>> shares = new ArrayList<>();
    long bytes = MAPPER_BYTES;
    for (LogFile file : files) {
      if (bytes >= MAPPER_BYTES) {
        shares.add(new ArrayList<>());
        bytes = 0;
      }
      shares.getLast().add(file);
      bytes += file.bytes() * (file.name().endsWith(".gz") ? GZIP_RATIO : 1);
    }
    return shares;
  }

  private static void configure(Job job, Scope scope, int mappers) {
    Configuration settings = job.getConfiguration();
    settings.set(Scope.PROPERTY, new String(Json.write(scope), UTF_8));
    job.setInputFormatClass(NLineInputFormat.class);
    NLineInputFormat.setNumLinesPerSplit(job, 1);
    job.setMapperClass(CallMapper.class);
    job.setCombinerClass(TallyCombiner.class);
    job.setReducerClass(StandingsReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Tally.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    job.setNumReduceTasks(
        Math.max(
            settings.getInt(MRJobConfig.NUM_REDUCES, 1),
            Math.clamp(mappers / MAPPERS_PER_REDUCER, 1, MAX_REDUCERS)));
  }

  private static Report join(Path output, Scope scope, Configuration conf) throws IOException {
    Standings standings = new Standings(scope.queries());
    Text key = new Text();
    for (FileStatus part :
        output.getFileSystem(conf).listStatus(output, path -> path.getName().startsWith("part-"))) {
      try (SequenceFile.Reader reader =
          new SequenceFile.Reader(conf, SequenceFile.Reader.file(part.getPath()))) {
        for (Tally tally = new Tally(); reader.next(key, tally); tally = new Tally()) {
          standings.add(Subject.ofKey(key), tally);
        }
      }
    }
    return standings.toReport();
  }
}
