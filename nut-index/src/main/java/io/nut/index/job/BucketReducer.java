package io.nut.index.job;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRConfig;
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
    try (Scratch scratch = Scratch.in(Path.of(conf.getTrimmedStrings(MRConfig.LOCAL_DIR)[0]));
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
      writer.finish(new JobOutput(FileOutputFormat.getWorkOutputPath(task), conf), task::progress);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      new TaskFailures(task).report(plan.parts().size() + bucket, e);
      throw e;
    }
  }
}
