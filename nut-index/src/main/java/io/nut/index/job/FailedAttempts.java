package io.nut.index.job;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import java.io.IOException;
import java.util.stream.Collectors;
import org.apache.hadoop.mapred.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hadoop's account of the attempts that failed, which is all there is of one that never reached
 * Nut's code. It is read while the job runs, as a cluster may have no history server.
 */
final class FailedAttempts {
  private static final Logger LOG = LoggerFactory.getLogger(FailedAttempts.class);
  private static final int MAX_CHARACTERS = 1000;

  private final Job job;
  private int eventsSeen;
  private String last = "";

  FailedAttempts(Job job) {
    this.job = job;
  }

  /** Throws if an attempt failed in a way that no other would mend. */
  void readOn() throws IOException, InterruptedException {
    for (TaskCompletionEvent event : job.getTaskCompletionEvents(eventsSeen)) {
      eventsSeen++;
      if (event.getTaskStatus() == TaskCompletionEvent.Status.FAILED
          || event.getTaskStatus() == TaskCompletionEvent.Status.TIPFAILED) {
        last = String.join("\n", job.getTaskDiagnostics(event.getTaskAttemptId()));
        LOG.warn("{} failed: {}", event.getTaskAttemptId(), brief(last));
        checkJdk();
      }
    }
  }

  NutException explain(JobStatus status) {
    if (Jobs.isLocal(job.getConfiguration())) {
      return new NutException(
          ErrorCode.UNAVAILABLE, "the MapReduce job failed; --verbose shows its log");
    }
    boolean killed = status.getState() == JobStatus.State.KILLED;
    return new NutException(
        ErrorCode.UNAVAILABLE,
        "the MapReduce job %s: %s\nFor its logs: yarn logs -applicationId %s"
            .formatted(
                killed ? "was killed" : "failed",
                brief(
                    killed || last.isEmpty() ? Strings.nullToEmpty(status.getFailureInfo()) : last),
                status.getJobID().toString().replace("job_", "application_")));
  }

  private void checkJdk() {
    if (last.contains("compiled by a more recent version of the Java Runtime")) {
      throw NutException.invalidRequest(
          "the tasks' JDK is older than 21; set the Hadoop property %s to a newer one that every node has"
              .formatted(YarnSettings.JAVA_HOME));
    }
    if (last.contains("/bin/java: No such file")) {
      // Another node may have it, so the job goes on.
      last =
          "a node has no JDK where %s or its JAVA_HOME says: %s"
              .formatted(
                  YarnSettings.JAVA_HOME,
                  last.lines().filter(line -> line.contains("/bin/java: ")).findFirst().orElse(""));
    }
  }

  private static String brief(String diagnostics) {
    return Ascii.truncate(
        diagnostics
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("\t"))
            .distinct()
            .collect(Collectors.joining(" ")),
        MAX_CHARACTERS,
        "...");
  }
}
