package io.nut.index.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.core.NutException;
import io.nut.core.document.Document;
import io.nut.core.document.DocumentParser;
import io.nut.core.log.Change;
import io.nut.core.schema.Schema;
import io.nut.index.input.BadRow;
import io.nut.index.input.FilePart;
import io.nut.index.input.Input;
import io.nut.index.input.RowReader;
import io.nut.index.input.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jspecify.annotations.Nullable;

/** Rows of a user's input, each of which is checked against the schema. */
public record RowsPart(Slice slice) implements Part {
  private static final long MIN_BYTES = 8 << 20;

  /** A task on YARN takes seconds to start, so it gets a whole HDFS block. */
  private static final long YARN_BYTES = 128 << 20;

  private static final long MIN_YARN_BYTES = 64 << 10;

  public static List<Part> of(List<Input> inputs, Configuration conf) throws IOException {
    long partBytes =
        Jobs.isLocal(conf)
            ? Math.clamp(
                inputs.stream().mapToLong(Input::bytes).sum() / Jobs.localThreads() + 1,
                MIN_BYTES,
                BuildJob.MAX_PART_BYTES)
            : Math.max(
                MIN_YARN_BYTES, conf.getLongBytes(FileInputFormat.SPLIT_MAXSIZE, YARN_BYTES));
    List<Part> parts = new ArrayList<>();
    for (Input input : inputs) {
      input.split(partBytes, conf).forEach(part -> parts.add(new RowsPart(part)));
    }
    return parts;
  }

  @Override
  public long bytes() {
    return slice.bytes() > 0 ? slice.bytes() : Part.super.bytes();
  }

  @Override
  public Optional<Path> path() {
    return slice instanceof FilePart part
        ? Optional.of(new Path(part.file().uri()))
        : Optional.empty();
  }

  @Override
  public long offset() {
    return slice instanceof FilePart part ? part.start() : 0;
  }

  @Override
  public PartReader open(Configuration conf, Schema schema) {
    DocumentParser parser = new DocumentParser(schema);
    RowReader rows = slice.read(conf, note -> {});
    return new PartReader() {
      @Override
      public @Nullable Entry next() {
        ObjectNode row = rows.next();
        if (row == null) {
          return null;
        }
        try {
          Document document = parser.parse(row);
          return Entry.of(new Change(document.id(), document.toBytes()), document.values(), schema);
        } catch (NutException e) {
          throw new BadRow(e.at(rows.place()), row.toString());
        }
      }

      @Override
      public double progress() {
        return rows.bytesRead() / (1.0 + bytes());
      }

      @Override
      public void close() throws IOException {
        rows.close();
      }
    };
  }
}
