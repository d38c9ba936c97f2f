package io.nut.index.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.db.HadoopSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParquetRowsTest {
  private static final Configuration CONF = HadoopSettings.create(Map.of());
  private static final MessageType TYPE =
      MessageTypeParser.parseMessageType(
          """
          message row {
            required int64 id;
            optional binary title (STRING);
            optional int32 price (DECIMAL(9,2));
            optional float rating;
            optional int32 day (DATE);
            optional int64 seen (TIMESTAMP(MICROS,true));
            optional group tags (LIST) { repeated group list { optional binary element (STRING); } }
            optional group maker { optional binary city (STRING); }
            optional group stock (MAP) { repeated group key_value { required binary key (STRING); optional int32 value (INTEGER(32,false)); } }
          }
          """);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"SNAPPY", "GZIP", "ZSTD"})
  void everyRowGroupIsReadOnceWithItsLogicalTypes(CompressionCodecName codec) throws IOException {
    InputFile file = write(codec);
    List<String> rows = new ArrayList<>();
    List<FilePart> parts = file.split(file.bytes() / 10, CONF);
    for (FilePart part : parts) {
      try (RowReader reader = part.read(CONF, note -> {})) {
        for (ObjectNode row = reader.next(); row != null; row = reader.next()) {
          assertThat(reader.place()).endsWith(", row " + (rows.size() + 1));
          rows.add(row.toString());
        }
      }
    }
    assertThat(parts).hasSizeGreaterThan(2);
    assertThat(rows)
        .hasSize(5000)
        .startsWith(
            "{\"id\":0,\"title\":\"Café\",\"price\":12.50,\"rating\":4.3,\"day\":\"1970-01-02\",\"seen\":\"1970-01-01T00:00:01.500Z\",\"tags\":[\"a\",\"b\"],\"maker\":{\"city\":\"Oslo\"},\"stock\":{\"north\":4294967295},\"year\":2020,\"shop\":\"a/b\"}",
            "{\"id\":1,\"year\":2020,\"shop\":\"a/b\"}");
  }

  @Test
  void aFileThatIsCutShortIsRefused() throws IOException {
    Path path = Path.of(write(CompressionCodecName.SNAPPY).uri());
    Files.write(path, Arrays.copyOf(Files.readAllBytes(path), 1000));
    assertThatThrownBy(
            () -> new InputFile(path.toUri(), "cut", 1000).whole().read(CONF, note -> {}))
        .hasMessage("cut: is not a whole Parquet file");
  }

  private InputFile write(CompressionCodecName codec) throws IOException {
    Path path =
        Files.createDirectories(folder.resolve("year=2020/shop=a%2Fb")).resolve("part-00000");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(path))
            .withType(TYPE)
            .withCompressionCodec(codec)
            .withRowGroupSize(2000L)
            .build()) {
      Group full =
          new SimpleGroup(TYPE)
              .append("id", 0L)
              .append("title", "Café")
              .append("price", 1250)
              .append("rating", 4.3f)
              .append("day", 1)
              .append("seen", 1_500_000L);
      Group tags = full.addGroup("tags");
      Stream.of("a", "b").forEach(tag -> tags.addGroup("list").append("element", tag));
      full.addGroup("maker").append("city", "Oslo");
      full.addGroup("stock").addGroup("key_value").append("key", "north").append("value", -1);
      writer.write(full);
      for (long id = 1; id < 5000; id++) {
        writer.write(new SimpleGroup(TYPE).append("id", id).append("rating", Float.NaN));
      }
    }
    return new InputFile(path.toUri(), "a", Files.size(path));
  }
}
