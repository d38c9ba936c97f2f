package io.nut.minihadoop;

import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptId;
import org.apache.hadoop.mapreduce.v2.api.records.TaskId;
import org.apache.hadoop.mapreduce.v2.api.records.TaskState;
import org.apache.hadoop.mapreduce.v2.api.records.TaskType;
import org.apache.hadoop.mapreduce.v2.app.speculate.LegacyTaskRuntimeEstimator;

/** Takes the second reducer for a straggler, so that it is speculated on whatever the timing. */
public final class EagerEstimator extends LegacyTaskRuntimeEstimator {
  @Override
  public long thresholdRuntime(TaskId task) {
    boolean chosen = task.getTaskType() == TaskType.REDUCE && task.getId() == 1;
    // Hadoop fails the job if it is told to speculate on a task that is still starting.
    TaskState state = context.getJob(task.getJobId()).getTask(task).getState();
    return chosen && state == TaskState.RUNNING ? 0 : Long.MAX_VALUE;
  }

  @Override
  public long attemptEnrolledTime(TaskAttemptId attempt) {
    return 0;
  }

  @Override
  public long estimatedRuntime(TaskAttemptId attempt) {
    return Long.MAX_VALUE / 2;
  }

  @Override
  public long estimatedNewAttemptRuntime(TaskId task) {
    return 0;
  }
}
