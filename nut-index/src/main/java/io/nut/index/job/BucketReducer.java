package io.nut.index.job;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Keeps the last entry of each id unless it is a deletion, and writes the bucket's files into the
 * task's output.
 */
final class BucketReducer
    extends Reducer<BytesWritable, BytesWritable, NullWritable, NullWritable> {
  @Override
  public void run(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    JobPlan plan = JobPlan.from(conf);
    int bucket = task.getTaskAttemptID().getTaskID().getId();
    int place = plan.parts().size() + bucket;
    TaskFailures failures = new TaskFailures(task);
    try (Scratch scratch = Scratch.temporary();
        BucketWriter writer = new BucketWriter(plan, bucket, scratch.path(), conf)) {
      byte[] lastId = new byte[0];
      while (task.nextKey()) {
        byte[] id = ShuffleKeys.idOf(task.getCurrentKey());
        for (BytesWritable value : task.getValues()) {
          if (id.length == 0) {
            writer.seeLevelValue(Longs.fromByteArray(value.getBytes()));
          } else if (Arrays.equals(id, lastId)) {
            writer.countReplaced(id);
          } else if (value.getLength() == 0) {
            writer.countDeleted();
          } else {
            writer.add(id, value.copyBytes());
          }
        }
        lastId = id;
      }
      finish(writer, task);
      failures.retract(place);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      failures.report(place, e);
      throw e;
    }
  }

  /** Merging a large shard takes longer than YARN lets a task be silent. */
  private static void finish(BucketWriter writer, Context task)
      throws IOException, InterruptedException {
    try (ScheduledExecutorService pulse =
        Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("nut-build-pulse").daemon().factory())) {
      var unused = pulse.scheduleAtFixedRate(task::progress, 0, 10, TimeUnit.SECONDS);
      writer.finish(
          new JobOutput(FileOutputFormat.getWorkOutputPath(task), task.getConfiguration()));
    }
  }
}
