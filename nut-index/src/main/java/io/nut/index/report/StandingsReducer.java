package io.nut.index.report;

import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** A query's calls all come to one reducer, so the overall leaders are among the reducers' own. */
final class StandingsReducer extends Reducer<Text, Tally, Text, Tally> {
  @Override
  public void run(Context task) throws IOException, InterruptedException {
    Standings standings = new Standings(ReportJob.Scope.of(task.getConfiguration()).queries());
    while (task.nextKey()) {
      Subject subject = Subject.ofKey(task.getCurrentKey());
      standings.add(subject, Tally.sum(task.getValues()));
    }
    for (Standings.Entry entry : standings.kept()) {
      task.write(entry.subject().toKey(), entry.tally());
    }
  }
}
