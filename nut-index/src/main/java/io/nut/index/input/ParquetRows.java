package io.nut.index.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Iterables;
import io.nut.core.Json;
import io.nut.core.NutException;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Reads the row groups of a Parquet file that start within one part of it. */
final class ParquetRows implements RowReader {
  /** A group is read whole, and several tasks may share a heap. */
  private static final int GROUPS_IN_HEAP = 5;

  /** Hive and Spark keep the columns that they partition by in folders' names alone. */
  private static final Pattern PARTITION =
      Pattern.compile("(?<=/)(\\w+)=(?!__HIVE_DEFAULT_PARTITION__/)([^/]+)(?=/)");

  private final ObjectNode partition = Json.MAPPER.createObjectNode();
  private final FilePart part;
  private final ParquetFileReader file;
  private final MessageType columns;
  private @Nullable RecordReader<Group> group;
  private int nextGroup;
  private long row;
  private long groupEnd;
  private long bytesRead;

  ParquetRows(FilePart part, Configuration conf) throws IOException {
    this.part = part;
    this.file = open(part.file(), conf);
    this.columns = file.getFileMetaData().getSchema();
    PARTITION
        .matcher(part.file().uri().getPath())
        .results()
        .filter(folder -> !columns.containsField(folder.group(1)))
        .forEach(folder -> {
          String value =
              URLDecoder.decode(
                  folder.group(2).replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"),
                  UTF_8);
          partition.set(
              folder.group(1),
              value.matches("0|-?[1-9]\\d{0,17}")
                  ? LongNode.valueOf(Long.parseLong(value))
                  : TextNode.valueOf(value));
        });
  }

  /** A slice ends where a row group starts. */
  static List<Long> sliceEnds(InputFile input, long sliceBytes, Configuration conf)
      throws IOException {
    List<Long> ends = new ArrayList<>();
    try (ParquetFileReader file = open(input, conf)) {
      for (BlockMetaData group : file.getRowGroups()) {
        if (group.getStartingPos() - Iterables.getLast(ends, 0L) >= sliceBytes) {
          ends.add(group.getStartingPos());
        }
      }
    }
    ends.add(input.bytes());
    return ends;
  }

  @Override
  public @Nullable ObjectNode next() {
    Group record;
    try {
      while (row == groupEnd) {
        if (nextGroup == file.getRowGroups().size()) {
          return null;
        }
        enter(nextGroup++);
      }
      row++;
      record = requireNonNull(group).read();
    } catch (IOException | RuntimeException e) {
      throw NutException.invalidInput("cannot be read: " + e.getMessage()).at(place());
    }
    try {
      return ParquetValues.toObject(record).setAll(partition);
    } catch (NutException e) {
      throw new BadRow(e.at(place()), record.toString());
    }
  }

  private void enter(int number) throws IOException {
    BlockMetaData block = file.getRowGroups().get(number);
    groupEnd += block.getRowCount();
    if (block.getRowCount() == 0
        || block.getStartingPos() < part.start()
        || block.getStartingPos() >= part.end()) {
      row = groupEnd;
    } else if (block.getCompressedSize() > Runtime.getRuntime().maxMemory() / GROUPS_IN_HEAP) {
      throw new IOException(
          "a row group of %,d MB is too large for this heap; write smaller groups, or raise -Xmx to %d times that"
              .formatted(block.getCompressedSize() >> 20, GROUPS_IN_HEAP));
    } else {
      group =
          new ColumnIOFactory()
              .getColumnIO(columns)
              .getRecordReader(file.readRowGroup(number), new GroupRecordConverter(columns));
      bytesRead += block.getCompressedSize();
    }
  }

  private static ParquetFileReader open(InputFile input, Configuration conf) throws IOException {
    try {
      return ParquetFileReader.open(
          HadoopInputFile.fromPath(StagedFiles.locate(new Path(input.uri()), conf), conf),
          HadoopReadOptions.builder(conf).usePageChecksumVerification(true).build());
    } catch (RuntimeException e) {
      throw NutException.invalidInput(input.name() + ": is not a whole Parquet file");
    }
  }

  @Override
  public String place() {
    return part.file().name() + ", row " + row;
  }

  @Override
  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public Dialect dialect() {
    return Dialect.JSON;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
