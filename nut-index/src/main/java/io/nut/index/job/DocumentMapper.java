package io.nut.index.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Longs;
import io.nut.core.NutException;
import io.nut.core.cluster.Generation;
import io.nut.core.document.Document;
import io.nut.core.document.DocumentParser;
import io.nut.core.document.Value;
import io.nut.core.schema.Levels;
import io.nut.index.input.RowReader;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Checks each row against the schema, and sends the document to the reducer of its bucket. */
final class DocumentMapper extends Mapper<RowReader, ObjectNode, BytesWritable, BytesWritable> {
  private static final int ROWS_BETWEEN_CHECKS = 50_000;

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    int part = ((RowInputFormat.Split) task.getInputSplit()).part();
    TaskFailures failures = new TaskFailures(task);
    try {
      mapRows(task, part, failures);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      failures.report(part, e);
      throw e;
    }
  }

  private static void mapRows(Context task, int part, TaskFailures failures)
      throws IOException, InterruptedException {
    JobPlan plan = JobPlan.from(task.getConfiguration());
    DocumentParser parser = new DocumentParser(plan.schema());
    Levels levels = plan.schema().levels();
    long newest = Long.MIN_VALUE;
    for (long row = 0; task.nextKeyValue(); row++) {
      if (row % ROWS_BETWEEN_CHECKS == 0 && failures.inputRefusedBefore(part)) {
        throw new IOException("an earlier part of the input was refused");
      }
      try {
        Document document = parser.parse(task.getCurrentValue());
        int bucket = Generation.bucketOf(document.id(), plan.buckets());
        task.write(
            ShuffleKeys.ofDocument(bucket, document.id(), part, row),
            new BytesWritable(document.toBytes()));
        for (Value value : levels == null ? List.<Value>of() : document.valuesOf(levels.field())) {
          newest = Math.max(newest, ((Value.Numeric) value).bits());
        }
      } catch (NutException e) {
        throw e.at(task.getCurrentKey().place());
      }
    }
    for (int bucket = 0; levels != null && bucket < plan.buckets(); bucket++) {
      task.write(ShuffleKeys.ofNewest(bucket), new BytesWritable(Longs.toByteArray(newest)));
    }
  }
}
