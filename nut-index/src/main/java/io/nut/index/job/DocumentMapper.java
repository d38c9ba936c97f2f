package io.nut.index.job;

import com.google.common.primitives.Longs;
import io.nut.core.cluster.Generation;
import io.nut.core.log.Change;
import io.nut.core.schema.Levels;
import io.nut.index.input.BadRow;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Sends each entry of a part to the reducer of its bucket. */
final class DocumentMapper
    extends Mapper<NullWritable, PartReader.Entry, BytesWritable, BytesWritable> {
  private static final int ROWS_BETWEEN_CHECKS = 50_000;

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    int part = ((PartInputFormat.Split) task.getInputSplit()).part();
    TaskFailures failures = new TaskFailures(task);
    JobPlan plan = JobPlan.from(task.getConfiguration());
    try (Rejects rejects = new Rejects(task, part, plan.maxErrors())) {
      mapRows(task, plan, part, failures, rejects);
      failures.retract(part);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      failures.report(part, e);
      throw e;
    }
  }

  private static void mapRows(
      Context task, JobPlan plan, int part, TaskFailures failures, Rejects rejects)
      throws IOException, InterruptedException {

    Levels levels = plan.schema().levels();
    long newest = Long.MIN_VALUE;
    for (long row = 0; advance(task, rejects); row++) {
      if (row % ROWS_BETWEEN_CHECKS == 0 && failures.inputRefusedBefore(part)) {
        throw new IOException("an earlier part of the input was refused");
      }
      Change change = task.getCurrentValue().change();
      int bucket = Generation.bucketOf(change.id(), plan.buckets());
      task.write(
          ShuffleKeys.ofDocument(bucket, change.id(), part, row), new BytesWritable(change.json()));
      newest = Math.max(newest, task.getCurrentValue().levelValue());
    }
    for (int bucket = 0; levels != null && bucket < plan.buckets(); bucket++) {
      task.write(ShuffleKeys.ofNewest(bucket), new BytesWritable(Longs.toByteArray(newest)));
    }
  }

  private static boolean advance(Context task, Rejects rejects)
      throws IOException, InterruptedException {
    while (true) {
      try {
        return task.nextKeyValue();
      } catch (BadRow row) {
        rejects.add(row);
        task.progress();
      }
    }
  }
}
