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

  /** Returns the seconds it took, without those for putting the corpus in its bulk format. */
  double load(Path corpus, int shards, int replicas) throws IOException, InterruptedException {
    return Double.parseDouble(Tools.output(Tools.script(TOOL, "load", corpus, shards, replicas)));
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
