package io.nut.index.job;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A temporary folder in the user's private staging area on the cluster, deleted on closing. */
record ClusterFolder(FileSystem files, Path path) implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterFolder.class);
  private static final String PREFIX = "nut-work-";

  /** As long as a delegation token lasts, and so a job. */
  private static final Duration ABANDONED = Duration.ofDays(7);

  /** Also deletes the folders that killed processes left long ago. */
  static ClusterFolder create(Configuration conf) throws IOException {
    Path area = stagingArea(conf);
    FileSystem files = area.getFileSystem(conf);
    long before = Instant.now().minus(ABANDONED).toEpochMilli();
    for (FileStatus other : files.listStatus(area, path -> path.getName().startsWith(PREFIX))) {
      if (other.getModificationTime() < before) {
        files.delete(other.getPath(), true);
      }
    }
    return new ClusterFolder(
        files, files.makeQualified(new Path(area, PREFIX + UUID.randomUUID())));
  }

  private static Path stagingArea(Configuration conf) throws IOException {
    Cluster cluster = new Cluster(conf);
    try (Closeable connection = cluster::close) {
      return JobSubmissionFiles.getStagingDir(cluster, conf);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  @Override
  public void close() {
    try {
      files.delete(path, true);
    } catch (IOException e) {
      LOG.warn("{} is deleted by a later job", path, e);
    }
  }
}
