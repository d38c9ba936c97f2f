package io.nut.index.job;

import io.nut.core.NutException;
import io.nut.index.input.StagedFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.security.token.TokenUtil;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Lets tasks on other machines read a job's parts: it copies local files to the cluster and, under
 * Kerberos, gets delegation tokens. Hadoop gets the one for the output itself.
 */
final class TaskAccess {
  private TaskAccess() {}

  static void grant(Jobs jobs, Job job, List<Part> parts) throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    List<Path> shared = new ArrayList<>();
    for (Path file : parts.stream().flatMap(part -> part.path().stream()).distinct().toList()) {
      try {
        shared.add(jobs.share(file));
      } catch (IOException e) {
        throw NutException.unavailable("cannot copy " + file + " to the cluster", e);
      }
      if (!shared.getLast().equals(file)) {
        StagedFiles.announce(jobs.workFolder(), conf);
      }
    }
    try {
      TokenCache.obtainTokensForNamenodes(job.getCredentials(), shared.toArray(Path[]::new), conf);
    } catch (IOException e) {
      throw NutException.unavailable("cannot get a delegation token for the input", e);
    }
    if (User.isHBaseSecurityEnabled(conf)
        && parts.stream().anyMatch(part -> part.path().isEmpty())) {
      addHBaseToken(job);
    }
  }

  private static void addHBaseToken(Job job) throws InterruptedException {
    try (Connection hbase = ConnectionFactory.createConnection(job.getConfiguration())) {
      TokenUtil.addTokenForJob(hbase, User.getCurrent(), job);
    } catch (IOException e) {
      throw NutException.unavailable(
          "cannot get a delegation token from HBase, which needs its TokenProvider coprocessor", e);
    }
  }
}
