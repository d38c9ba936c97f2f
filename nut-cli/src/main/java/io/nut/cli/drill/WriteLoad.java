package io.nut.cli.drill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import io.nut.cli.local.Programs;
import io.nut.client.Hit;
import io.nut.client.Nut;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The process that writes during a drill, and the ledger of its writes. */
final class WriteLoad {
  /** For the drills that rebuild what they write to. */
  static final String INDEX = "drill-writes";

  private static final int SOME_WRITES = 100;
  private static final int FAULTS_TOLD = 3;

  private final Path conf;
  private final Nut nut;
  private final String index;
  private final WriterMain.Mix mix;
  private final Ledger ledger = new Ledger();
  private final Instant began = Instant.now();
  private @Nullable Process writer;
  private @Nullable Thread reader;
  private int runs;

  /** Its documents have only a {@code version}, so they change no answer to a search for words. */
  WriteLoad(Path conf, Nut nut, String index, WriterMain.Mix mix) {
    this.conf = conf;
    this.nut = nut;
    this.index = index;
    this.mix = mix;
  }

  /** Builds from nothing, as of before the first write, so every write must survive it. */
  Process startBuild() throws IOException {
    return Drills.startCommand(
        conf,
        List.of(
            "build",
            index,
            Files.writeString(conf.resolveSibling("writes.jsonl"), "").toString(),
            "--schema="
                + Files.writeString(conf.resolveSibling("writes.yaml"), "fields: {version: long}"),
            "--as-of=" + began));
  }

  void start() throws IOException {
    Process process =
        new ProcessBuilder(
                Programs.java(
                    "command",
                    conf.toString(),
                    WriterMain.class,
                    List.of(conf.toString(), index, Integer.toString(++runs), mix.name())))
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

  void awaitMore() throws InterruptedException {
    long wanted = acknowledged() + SOME_WRITES;
    Stage.await("writes to be acknowledged", () -> acknowledged() >= wanted);
  }

  /** Stops writing, holds the index against the ledger, and returns how many writes are lost. */
  long audit(Timeline timeline) throws IOException, InterruptedException {
    awaitMore();
    requireNonNull(writer).getOutputStream().close();
    requireNonNull(reader).join();
    List<String> faults =
        ledger.audit(
            nut.index(index, JsonNode.class)
                .export()
                .filter(hit -> hit.doc().has("version"))
                .collect(Collectors.toMap(Hit::id, hit -> hit.doc().path("version").asLong())));
    faults.stream().limit(FAULTS_TOLD).forEach(fault -> timeline.add("LOST write: " + fault));
    timeline.add("every write so far is checked");
    return faults.size();
  }
}
