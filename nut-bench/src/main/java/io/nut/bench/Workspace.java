package io.nut.bench;

import com.fasterxml.jackson.databind.MappingIterator;
import com.google.common.base.Stopwatch;
import io.nut.cli.Main;
import io.nut.cli.Terminal;
import io.nut.cli.local.LocalCluster;
import io.nut.cli.local.Programs;
import io.nut.cli.local.Shape;
import io.nut.core.Json;
import io.nut.core.cluster.GroupSpec;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/**
 * The folder with the corpus, the queries and the engines' data, and the options all benchmarks
 * share.
 */
final class Workspace {
  private static final int SHARDS = 4;
  static final String SCHEMA =
      """
      id: id
      fields: {title: text, body: text, source: keyword, topic: keyword, words: long, published: date}
      """;

  @Option(
      names = "--folder",
      description = "Where to work. The corpus is kept there. Default: ${DEFAULT-VALUE}")
  private Path folder = Path.of(System.getProperty("java.io.tmpdir"), "nut-bench");

  @Option(
      names = "--seed",
      description = "Of the measured queries; the warm-up uses others. Default: ${DEFAULT-VALUE}")
  private int seed = 2027;

  @Option(names = "--warm-seconds", description = "The shortest warm-up. Default: ${DEFAULT-VALUE}")
  private int warmSeconds = 120;

  @Option(
      names = "--round-seconds",
      description = "The length of one measurement. Default: ${DEFAULT-VALUE}")
  private int roundSeconds = 10;

  final Terminal terminal = Terminal.standard();

  Duration warmUp() {
    return Duration.ofSeconds(warmSeconds);
  }

  Duration round() {
    return Duration.ofSeconds(roundSeconds);
  }

  Path corpus(int times) throws IOException, InterruptedException {
    Path corpus =
        Files.createDirectories(folder).resolve("corpus-" + times + ".jsonl").toAbsolutePath();
    if (!Files.exists(corpus)) {
      Path draft = folder.resolve("corpus.new");
      run(tool("make-corpus", draft, "--times", times));
      Files.move(draft, corpus);
    }
    return corpus;
  }

  List<BenchQuery> measuredQueries() throws IOException, InterruptedException {
    return queries(seed);
  }

  List<BenchQuery> warmUpQueries() throws IOException, InterruptedException {
    return queries(seed + 1);
  }

  /** Two servers and no spare, in an empty folder. */
  LocalCluster startNut() throws IOException, InterruptedException {
    LocalCluster cluster = new LocalCluster(folder.resolve("nut"));
    cluster.destroy();
    cluster.up(new Shape(1, new GroupSpec(2, 0, 0)), 0, terminal::say);
    return cluster;
  }

  /** Runs nut build as a user would, in a fresh process, and returns the seconds it took. */
  double build(LocalCluster cluster, String index, Path corpus, String moreSchema)
      throws IOException, InterruptedException {
    return buildWithSchema(cluster, index, corpus, SCHEMA + moreSchema);
  }

  double buildWithSchema(LocalCluster cluster, String index, Path corpus, String yaml)
      throws IOException, InterruptedException {
    Path schema = Files.writeString(folder.resolve(index + ".yaml"), yaml);
    return command(
        cluster, "build", index, corpus.toString(), "--schema=" + schema, "--shards=" + SHARDS);
  }

  /** Runs a nut command in a fresh process, and returns the seconds it took. */
  double command(LocalCluster cluster, String... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder process =
        new ProcessBuilder(Programs.java("build", "bench", Main.class, List.of(arguments)));
    process.environment().put("NUT_HOME", cluster.home().toString());
    return run(process);
  }

  void startPeer() throws IOException, InterruptedException {
    stopPeer();
    run(tool("peer-opensearch", "start", OpenSearchEngine.PORTS.size()));
  }

  /** Returns the seconds it took. */
  double loadPeer(Path corpus) throws IOException, InterruptedException {
    return run(tool("peer-opensearch", "load", corpus, SHARDS, 0));
  }

  void stopPeer() throws IOException, InterruptedException {
    run(tool("peer-opensearch", "stop"));
  }

  void stopAll() throws IOException, InterruptedException {
    stopPeer();
    new LocalCluster(folder.resolve("nut")).destroy();
  }

  private List<BenchQuery> queries(int querySeed) throws IOException, InterruptedException {
    File file = folder.resolve("queries.jsonl").toFile();
    run(tool("make-queries", corpus(1), querySeed).redirectOutput(file));
    try (MappingIterator<BenchQuery> lines =
        Json.MAPPER.readerFor(BenchQuery.class).readValues(file)) {
      return lines.readAll();
    }
  }

  private static ProcessBuilder tool(String name, Object... arguments) {
    Path script = Path.of(System.getProperty("nut.install", "."), "nut-bench", "tools", name);
    return new ProcessBuilder(
        Stream.concat(Stream.of(script), Arrays.stream(arguments)).map(Object::toString).toList());
  }

  private static double run(ProcessBuilder command) throws IOException, InterruptedException {
    if (command.redirectOutput().equals(ProcessBuilder.Redirect.PIPE)) {
      command.redirectOutput(ProcessBuilder.Redirect.DISCARD);
    }
    Stopwatch elapsed = Stopwatch.createStarted();
    if (command.redirectError(ProcessBuilder.Redirect.INHERIT).start().waitFor() != 0) {
      throw new IOException(command.command().getFirst() + " failed");
    }
    return elapsed.elapsed().toMillis() / 1000.0;
  }
}
