package io.nut.bench;

import static java.util.stream.Collectors.groupingBy;

import io.nut.cli.Table;
import io.nut.cli.local.LocalCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

@Command(
    name = "compare",
    description =
        "Nut on 2 servers beside OpenSearch on 2 nodes. Needs apt-get, python3, curl and micromamba.")
final class CompareCommand extends Benchmark {
  private static final String INDEX = "docs";

  @Override
  boolean measure() throws IOException, InterruptedException {
    Path corpus = workspace.corpus(1);
    LocalCluster cluster = workspace.startNut();
    double nutSeconds = workspace.build(cluster, INDEX, corpus, "");
    workspace.startPeer();
    double peerSeconds = workspace.loadPeer(corpus);
    try (Engine peer = new OpenSearchEngine();
        Engine java =
            new JavaEngine(
                "Nut, Java", cluster.configIfRunning().zookeeper(), INDEX, search -> search);
        Engine http = new GatewayEngine(cluster.runningGateway().orElseThrow(), INDEX)) {
      List<BenchQuery> queries = workspace.measuredQueries();
      boolean agree = agree(List.of(peer, java, http), queries);
      measureRates(List.of(peer, java, http), queries);
      workspace.terminal.print(
          "File to searchable: OpenSearch %.1f s, Nut %.1f s.".formatted(peerSeconds, nutSeconds));
      return agree;
    }
  }

  /** Every query must give all engines the same exact count, and a full page of documents. */
  private boolean agree(List<Engine> engines, List<BenchQuery> queries) {
    int differing = 0;
    for (BenchQuery query : queries) {
      List<Engine.Answer> answers =
          engines.stream().map(engine -> engine.search(query, true)).toList().stream()
              .map(CompletableFuture::join)
              .toList();
      long total = answers.getFirst().total();
      if (!answers.stream().allMatch(answer -> answer.total() == total && isFullPage(answer))) {
        differing++;
        workspace.terminal.say(
            "The hit counts of "
                + query
                + " differ: "
                + answers.stream().map(Engine.Answer::total).toList());
      }
    }
    workspace.terminal.print(
        "Exact hit counts agree on %,d of %,d queries."
            .formatted(queries.size() - differing, queries.size()));
    return differing == 0;
  }

  private static boolean isFullPage(Engine.Answer answer) {
    return answer.documents().stream().filter(entry -> !entry.body().isEmpty()).count()
        == Math.min(10, answer.total());
  }

  private void measureRates(List<Engine> engines, List<BenchQuery> queries)
      throws IOException, InterruptedException {
    List<BenchQuery> others = workspace.warmUpQueries();
    engines.forEach(engine -> Load.warm(engine, others, workspace.warmUp(), workspace.terminal));
    Table table =
        new Table(
            "",
            engines.get(0).name(),
            engines.get(1).name(),
            "ratio",
            engines.get(2).name(),
            "ratio");
    addRates(table, "mixed", engines, queries, workspace.round());
    queries.stream()
        .collect(groupingBy(BenchQuery::kind, LinkedHashMap::new, Collectors.toList()))
        .forEach((kind, ofKind) ->
            addRates(table, kind, engines, ofKind, workspace.round().dividedBy(4)));
    List<Double> millis =
        Load.inTurns(
            engines,
            engine -> Load.run(engine, queries, 1, workspace.round().dividedBy(2)).medianMillis());
    addRow(table, "median ms, 1 in flight", "%.2f", millis, nut -> millis.getFirst() / nut);
    workspace.terminal.print(
        "Searches a second with " + Load.IN_FLIGHT + " in flight, Nut's caches off:");
    table.print(workspace.terminal);
  }

  private static void addRates(
      Table table, String label, List<Engine> engines, List<BenchQuery> queries, Duration round) {
    List<Double> rates =
        Load.inTurns(
            engines, engine -> Load.run(engine, queries, Load.IN_FLIGHT, round).perSecond());
    addRow(table, label, "%,.0f", rates, nut -> nut / rates.getFirst());
  }

  private static void addRow(
      Table table, String label, String format, List<Double> values, DoubleUnaryOperator ratio) {
    List<String> cells = new ArrayList<>(List.of(label, format.formatted(values.getFirst())));
    for (double nut : values.subList(1, values.size())) {
      cells.addAll(List.of(format.formatted(nut), "%.1fx".formatted(ratio.applyAsDouble(nut))));
    }
    table.add(cells.toArray());
  }
}
