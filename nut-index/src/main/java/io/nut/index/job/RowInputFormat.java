package io.nut.index.job;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.index.input.FilePart;
import io.nut.index.input.RowReader;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Gives each mapper one of the plan's parts. A record is a row, keyed by the reader it came from.
 */
final class RowInputFormat extends InputFormat<RowReader, ObjectNode> {
  @Override
  public List<InputSplit> getSplits(JobContext job) {
    List<InputSplit> splits = new ArrayList<>();
    for (FilePart part : JobPlan.from(job.getConfiguration()).parts()) {
      splits.add(new Split(splits.size(), part.end() - part.start()));
    }
    return splits;
  }

  @Override
  public RecordReader<RowReader, ObjectNode> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new Rows(
        JobPlan.from(task.getConfiguration()).parts().get(((Split) split).part),
        task.getConfiguration());
  }

  /** The number of a part, which is also its place in the input's order. */
  static final class Split extends InputSplit implements Writable {
    private int part;
    private long bytes;

    Split() {}

    Split(int part, long bytes) {
      this.part = part;
      this.bytes = bytes;
    }

    int part() {
      return part;
    }

    @Override
    public long getLength() {
      return bytes;
    }

    @Override
    public String[] getLocations() {
      return new String[0];
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(part);
      out.writeLong(bytes);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      part = in.readInt();
      bytes = in.readLong();
    }
  }

  /** Opens its file at the first row, so that a failure to open reaches the mapper's report. */
  private static final class Rows extends RecordReader<RowReader, ObjectNode> {
    private final FilePart part;
    private final Configuration conf;
    private @Nullable RowReader reader;
    private @Nullable ObjectNode row;

    Rows(FilePart part, Configuration conf) {
      this.part = part;
      this.conf = conf;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() {
      if (reader == null) {
        reader = part.read(conf, note -> {});
      }
      row = reader.next();
      return row != null;
    }

    @Override
    public RowReader getCurrentKey() {
      return requireNonNull(reader);
    }

    @Override
    public ObjectNode getCurrentValue() {
      return requireNonNull(row);
    }

    @Override
    public float getProgress() {
      return reader == null
          ? 0
          : Math.min(1, reader.bytesRead() / (1f + part.end() - part.start()));
    }

    @Override
    public void close() throws IOException {
      if (reader != null) {
        reader.close();
      }
    }
  }
}
