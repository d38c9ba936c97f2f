package io.nut.index.job;

import static java.util.Objects.requireNonNull;

import io.nut.core.schema.Schema;
import io.nut.index.input.StagedFiles;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Gives each mapper one of the plan's parts. */
final class PartInputFormat extends InputFormat<NullWritable, PartReader.Entry> {
  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    List<InputSplit> splits = new ArrayList<>();
    for (Part part : JobPlan.from(job.getConfiguration()).parts()) {
      splits.add(new Split(splits.size(), part.bytes(), hostsOf(part, job.getConfiguration())));
    }
    return splits;
  }

  /** The nodes that store the middle of a part, where YARN then tries to run its mapper. */
  private static String[] hostsOf(Part part, Configuration conf) throws IOException {
    if (Jobs.isLocal(conf) || part.path().isEmpty()) {
      return new String[0];
    }
    Path file = StagedFiles.locate(part.path().get(), conf);
    BlockLocation[] blocks =
        file.getFileSystem(conf).getFileBlockLocations(file, part.offset(), part.bytes());
    return blocks.length == 0 ? new String[0] : blocks[blocks.length / 2].getHosts();
  }

  @Override
  public RecordReader<NullWritable, PartReader.Entry> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    JobPlan plan = JobPlan.from(task.getConfiguration());
    return new Entries(
        plan.parts().get(((Split) split).part), plan.schema(), task.getConfiguration());
  }

  /** The number of a part, which is also its place in the input's order. */
  static final class Split extends InputSplit implements Writable {
    private int part;
    private long bytes;
    private String[] hosts = {};

    Split() {}

    Split(int part, long bytes, String[] hosts) {
      this.part = part;
      this.bytes = bytes;
      this.hosts = hosts;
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
      return hosts;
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

  /** Opens its part at the first entry, so that a failure to open reaches the mapper's report. */
  private static final class Entries extends RecordReader<NullWritable, PartReader.Entry> {
    private final Part part;
    private final Schema schema;
    private final Configuration conf;
    private @Nullable PartReader reader;
    private PartReader.@Nullable Entry entry;

    Entries(Part part, Schema schema, Configuration conf) {
      this.part = part;
      this.schema = schema;
      this.conf = conf;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() throws IOException {
      if (reader == null) {
        reader = part.open(conf, schema);
      }
      entry = reader.next();
      return entry != null;
    }

    @Override
    public NullWritable getCurrentKey() {
      return NullWritable.get();
    }

    @Override
    public PartReader.Entry getCurrentValue() {
      return requireNonNull(entry);
    }

    @Override
    public float getProgress() {
      return reader == null ? 0 : (float) Math.min(1, reader.progress());
    }

    @Override
    public void close() throws IOException {
      if (reader != null) {
        reader.close();
      }
    }
  }
}
