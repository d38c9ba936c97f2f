package io.nut.index.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.core.NutException;
import io.nut.core.document.Document;
import io.nut.core.document.DocumentParser;
import io.nut.core.log.Change;
import io.nut.core.schema.Schema;
import io.nut.index.input.BadRow;
import io.nut.index.input.FilePart;
import io.nut.index.input.InputFile;
import io.nut.index.input.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Rows of a user's file, each of which is checked against the schema. */
public record RowsPart(FilePart file) implements Part {
  private static final long MIN_BYTES = 8 << 20;

  public static List<Part> of(List<InputFile> files, Configuration conf) throws IOException {
    long partBytes =
        Math.clamp(
            files.stream().mapToLong(InputFile::bytes).sum() / BuildJob.localThreads() + 1,
            MIN_BYTES,
            BuildJob.MAX_PART_BYTES);
    List<Part> parts = new ArrayList<>();
    for (InputFile file : files) {
      file.split(partBytes, conf).forEach(part -> parts.add(new RowsPart(part)));
    }
    return parts;
  }

  @Override
  public long bytes() {
    return file.end() - file.start();
  }

  @Override
  public PartReader open(Configuration conf, Schema schema) {
    DocumentParser parser = new DocumentParser(schema);
    RowReader rows = file.read(conf, note -> {});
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
