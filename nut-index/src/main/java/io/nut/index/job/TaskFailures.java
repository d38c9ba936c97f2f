package io.nut.index.job;

import com.google.common.base.Throwables;
import io.nut.core.ErrorCode;
import io.nut.core.Json;
import io.nut.core.NutException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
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
  /** Marks bad input, which no other attempt would get past. */
  private static final String REFUSAL = "-input";

  private record Failure(ErrorCode code, String message) {}

  private final FileSystem files;
  private final Path folder;
  private final boolean retried;

  TaskFailures(JobContext job) throws IOException {
    this.folder = new Path(FileOutputFormat.getOutputPath(job), JobOutput.PARTS + "/failures");
    this.files = folder.getFileSystem(job.getConfiguration());
    this.retried = !Jobs.isLocal(job.getConfiguration());
  }

  void report(int place, Throwable cause) throws IOException {
    NutException failure =
        cause instanceof IOException
            ? NutException.unavailable("a build task failed", cause)
            : NutException.from(cause);
    boolean mayPass =
        retried
            && Throwables.getCausalChain(cause).stream().anyMatch(IOException.class::isInstance);
    boolean refusal = failure.code().isCallersFault() && !mayPass;
    // Attempts of one task may run at once, and readers must not see half a file.
    String name = prefix(place) + UUID.randomUUID() + (refusal ? REFUSAL : "-task");
    Path draft = new Path(folder, "_" + name);
    try (OutputStream out = files.create(draft)) {
      out.write(Json.write(new Failure(failure.code(), failure.getMessage())));
    }
    files.rename(draft, new Path(folder, name));
  }

  /** Called when a task has done its work, so that an earlier attempt is not blamed for the job. */
  void retract(int place) throws IOException {
    for (Path file : list()) {
      if (file.getName().startsWith(prefix(place))) {
        files.delete(file, false);
      }
    }
  }

  /** Whether bad input was found before this place, so that the job is bound to fail with that. */
  boolean inputRefusedBefore(int place) throws IOException {
    return firstRefusal().filter(file -> file.getName().compareTo(prefix(place)) < 0).isPresent();
  }

  /** Throws if any task has found bad input. */
  void checkInput() throws IOException {
    Optional<Path> refusal = firstRefusal();
    if (refusal.isPresent()) {
      throw read(refusal.get());
    }
  }

  Optional<NutException> first() throws IOException {
    List<Path> failures = list();
    return failures.isEmpty() ? Optional.empty() : Optional.of(read(failures.getFirst()));
  }

  private Optional<Path> firstRefusal() throws IOException {
    return list().stream().filter(file -> file.getName().endsWith(REFUSAL)).findFirst();
  }

  private NutException read(Path file) throws IOException {
    try (InputStream in = files.open(file)) {
      Failure failure = Json.read(in.readAllBytes(), Failure.class);
      return new NutException(failure.code(), failure.message());
    }
  }

  private List<Path> list() throws IOException {
    return files.exists(folder)
        ? Arrays.stream(files.listStatus(folder))
            .map(FileStatus::getPath)
            .filter(file -> !file.getName().startsWith("_"))
            .sorted()
            .toList()
        : List.of();
  }

  private static String prefix(int place) {
    return "%010d-".formatted(place);
  }
}
