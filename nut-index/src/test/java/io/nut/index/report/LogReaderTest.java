package io.nut.index.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nut.db.HadoopSettings;
import io.nut.index.report.LogFiles.LogFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogReaderTest {
  @Test
  void aLogThatIsZippedAfterItWasListedIsStillRead(@TempDir Path folder) throws IOException {
    String line =
        """
        {"format":1,"time":"2027-01-04T16:00:00Z","application":"shop","operation":"get",\
        "outcome":"ok","bytes":5,"micros":840}
        """;
    Configuration conf = HadoopSettings.create(Map.of());
    Path plain = Files.writeString(folder.resolve("requests.jsonl"), line);
    LogFile listed = LogFiles.find(List.of(folder.toString()), conf).getFirst();
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("requests.jsonl.gz")))) {
      out.write(line.getBytes(UTF_8));
    }
    Files.delete(plain);

    try (LogReader reader = new LogReader(listed, conf)) {
      assertThat(reader.next().micros()).isEqualTo(840);
      assertThat(reader.next()).isNull();
      assertThat(reader.damage()).isEmpty();
    }
  }
}
