package io.nut.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    description = "Nut beside OpenSearch. Needs apt-get, python3, curl and micromamba.")
final class CompareCommand extends Benchmark {
  private static final int CHECKED_QUERIES = 2000;

  enum Part {
    /** 4 shards on 2 servers and on 2 nodes. */
    STANDARD,
    /** 1 shard on 1 server and on 1 node, which is each side's best on a small machine. */
    SINGLE,
    /** As the standard, with ten times the corpus. */
    LARGE
  }

  @Option(names = "--only", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}")
  private Set<Part> parts = EnumSet.allOf(Part.class);

  @Option(names = "--chart", description = "An SVG file to draw the ratios in.")
  private @Nullable Path chart;

  private final Scorecard scorecard = new Scorecard(workspace.terminal);

  @Override
  boolean measure() throws IOException, InterruptedException {
    boolean right = true;
    for (Part part : parts) {
      right &=
          switch (part) {
            case STANDARD -> new StandardContest(workspace, scorecard).run();
            case SINGLE -> mixed("1 node and 1 shard, mixed", new Contest.Layout(1, 1, 1), 2);
            case LARGE -> mixed("ten times the corpus, mixed", new Contest.Layout(2, 4, 10), 3);
          };
    }
    scorecard.print();
    if (chart != null) {
      Files.writeString(chart, Chart.toSvg(scorecard.rows()));
    }
    return right;
  }

  private boolean mixed(String measure, Contest.Layout layout, double target)
      throws IOException, InterruptedException {
    try (Contest contest = new Contest(workspace, layout, scorecard)) {
      List<Engine> engines = List.of(contest.peer, contest.java);
      List<BenchQuery> queries = workspace.measuredQueries();
      boolean agree = contest.agree(engines, queries.subList(0, CHECKED_QUERIES));
      List<Double> rates = Load.rates(engines, queries, workspace.round());
      scorecard.addRate(measure, rates.get(0), rates.get(1), target);
      new Tiers(contest.cluster, workspace).printCosts(measure, List.of(contest.java), queries);
      return agree;
    }
  }
}
