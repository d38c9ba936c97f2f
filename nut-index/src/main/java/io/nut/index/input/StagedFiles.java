package io.nut.index.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Finds the copies of local files that were made for a cluster's tasks. Only the opening of a file
 * is redirected, so its name in messages and the columns in its path stay the user's.
 */
public final class StagedFiles {
  private static final String FOLDER = "nut.job.staged";

  private StagedFiles() {}

  /** The name is a hash, as HDFS refuses some that are fine on a local disk. */
  public static Path copyOf(Path file, Path folder) {
    String extension = Files.getFileExtension(file.getName());
    return new Path(
        folder,
        Hashing.sha256().hashString(file.toUri().getPath(), UTF_8)
            + (extension.matches("\\w+") ? "." + extension : ""));
  }

  /** Tells a job's tasks that every local file has its copy in {@code folder}. */
  public static void announce(Path folder, Configuration job) {
    job.set(FOLDER, folder.toString());
  }

  /** Where to read {@code file}. */
  public static Path locate(Path file, Configuration conf) {
    String folder = conf.get(FOLDER);
    return folder != null && "file".equals(file.toUri().getScheme())
        ? copyOf(file, new Path(folder))
        : file;
  }
}
