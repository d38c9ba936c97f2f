package io.nut.index.report;

import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Adds up each subject's tallies before the shuffle. */
final class TallyCombiner extends Reducer<Text, Tally, Text, Tally> {
  @Override
  protected void reduce(Text subject, Iterable<Tally> tallies, Context task)
      throws IOException, InterruptedException {
    task.write(subject, Tally.sum(tallies));
  }
}
