package io.nut.index.job;

import io.nut.core.ErrorCode;
import io.nut.core.Json;
import io.nut.core.NutException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Carries the cause of a task's failure to the person who started the job. Hadoop's local runner
 * only logs it. Each failure is a file named by its task's place in the job.
 */
final class TaskFailures {
  private record Failure(ErrorCode code, String message) {}

  private final FileSystem files;
  private final Path folder;

  TaskFailures(JobContext job) throws IOException {
    this.folder = new Path(FileOutputFormat.getOutputPath(job), JobOutput.PARTS + "/failures");
    this.files = folder.getFileSystem(job.getConfiguration());
  }

  void report(int place, Throwable cause) throws IOException {
    NutException failure =
        cause instanceof IOException
            ? NutException.unavailable("a build task failed", cause)
            : NutException.from(cause);
    String name = "%010d%s".formatted(place, failure.code().isCallersFault() ? "-input" : "-task");
    try (OutputStream out = files.create(new Path(folder, name))) {
      out.write(Json.write(new Failure(failure.code(), failure.getMessage())));
    }
  }

  /** Whether bad input was found before this place, so that the job is bound to fail with that. */
  boolean inputRefusedBefore(int place) throws IOException {
    return list().stream()
        .anyMatch(file ->
            file.getName().endsWith("-input")
                && file.getName().compareTo("%010d".formatted(place)) < 0);
  }

  Optional<NutException> first() throws IOException {
    List<Path> failures = list();
    if (failures.isEmpty()) {
      return Optional.empty();
    }
    try (InputStream in = files.open(failures.getFirst())) {
      Failure failure = Json.read(in.readAllBytes(), Failure.class);
      return Optional.of(new NutException(failure.code(), failure.message()));
    }
  }

  private List<Path> list() throws IOException {
    return files.exists(folder)
        ? Arrays.stream(files.listStatus(folder)).map(FileStatus::getPath).sorted().toList()
        : List.of();
  }
}
