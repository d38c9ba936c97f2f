package io.nut.index.report;

import io.nut.core.Json;
import io.nut.index.report.LogFiles.LogFile;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Its input is a line that lists some logs. It reads each whole, so that it can number the lines.
 */
final class CallMapper extends Mapper<LongWritable, Text, Text, Tally> {
  @Override
  protected void map(LongWritable offset, Text listing, Context task)
      throws IOException, InterruptedException {
    ReportJob.Scope scope = ReportJob.Scope.of(task.getConfiguration());
    for (LogFile file : Json.read(listing.copyBytes(), LogFile[].class)) {
      try (LogReader reader = new LogReader(file, task.getConfiguration())) {
        for (Call call = reader.next(); call != null; call = reader.next()) {
          task.progress();
          if (scope.covers(call)) {
            Tally one = Tally.of(call);
            task.write(Subject.usageOf(call).toKey(), one);
            write(Subject.queryOf(call), one, task);
          }
        }
        write(reader.damage().map(Subject::of), new Tally(), task);
      }
    }
  }

  private static void write(Optional<Subject> subject, Tally tally, Context task)
      throws IOException, InterruptedException {
    if (subject.isPresent()) {
      task.write(subject.get().toKey(), tally);
    }
  }
}
