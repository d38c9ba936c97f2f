package io.nut.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The OpenSearch nodes that tools/peer-opensearch runs. */
final class Peer {
  private static final String TOOL = "peer-opensearch";

  void start(int nodes) throws IOException, InterruptedException {
    Tools.run(Tools.script(TOOL, "start", nodes));
  }

  /** Without the time for putting the corpus in the bulk format. */
  record Seconds(double toSearchable, double toMerged) {}

  Seconds load(Path corpus, int shards, int replicas) throws IOException, InterruptedException {
    List<Double> seconds =
        Tools.output(Tools.script(TOOL, "load", corpus, shards, replicas))
            .lines()
            .map(millis -> Long.parseLong(millis) / 1000.0)
            .toList();
    return new Seconds(seconds.getFirst(), seconds.getLast());
  }

  void dropReplicas() throws IOException, InterruptedException {
    Tools.run(Tools.script(TOOL, "single"));
  }

  List<ProcessHandle> processes() throws IOException, InterruptedException {
    return Tools.output(Tools.script(TOOL, "pids"))
        .lines()
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
        .toList();
  }

  void stop() throws IOException, InterruptedException {
    Tools.run(Tools.script(TOOL, "stop"));
  }
}
