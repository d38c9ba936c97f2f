package io.nut.cli.drill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import io.nut.cli.local.LocalCluster;
import io.nut.cli.local.Programs;
import io.nut.client.Hit;
import io.nut.client.Nut;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An index of its own for the drills' writes, the process that makes them, and their ledger. */
final class WriteLoad {
  static final String INDEX = "drill-writes";

  private final LocalCluster cluster;
  private final Nut nut;
  private final Ledger ledger = new Ledger();
  private final List<String> build;
  private @Nullable Process writer;
  private @Nullable Thread reader;
  private int runs;

  /** Makes the index, empty. */
  WriteLoad(LocalCluster cluster, Nut nut) throws IOException, InterruptedException {
    this.cluster = cluster;
    this.nut = nut;
    this.build =
        List.of(
            "build",
            INDEX,
            Files.writeString(cluster.home().resolve("writes.jsonl"), "").toString(),
            "--schema="
                + Files.writeString(
                    cluster.home().resolve("writes.yaml"), "fields: {version: long}"),
            "--as-of=" + Instant.now(),
            "--conf=" + cluster.configFile());
    Drills.awaitBuild(startBuild());
  }

  /** The input is as of before the first write, so every write must survive it. */
  Process startBuild() throws IOException {
    return Drills.startCommand(cluster, build);
  }

  void start() throws IOException {
    Process process =
        new ProcessBuilder(
                Programs.java(
                    "command",
                    cluster.home().toString(),
                    WriterMain.class,
                    List.of(
                        cluster.configIfRunning().zookeeper(), INDEX, Integer.toString(++runs))))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    writer = process;
    reader =
        Thread.ofPlatform()
            .name("nut-drill-ledger")
            .daemon()
            .start(() -> process.inputReader(UTF_8).lines().forEach(ledger::record));
  }

  long acknowledged() {
    return ledger.acknowledged();
  }

  /** Through its handle, since the process object would also close the lines not yet read. */
  void kill() {
    if (writer != null) {
      writer.toHandle().destroyForcibly();
      Uninterruptibles.joinUninterruptibly(requireNonNull(reader));
    }
  }

  /** Stops writing, and holds every document of the index against the ledger. */
  List<String> audit() throws IOException, InterruptedException {
    requireNonNull(writer).getOutputStream().close();
    requireNonNull(reader).join();
    return ledger.audit(
        nut.index(INDEX, JsonNode.class)
            .export()
            .collect(Collectors.toMap(Hit::id, hit -> hit.doc().path("version").asLong())));
  }
}
