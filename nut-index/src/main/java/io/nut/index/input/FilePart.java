package io.nut.index.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.io.ByteStreams;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * The bytes of a file from {@code start} up to {@code end}, which hold whole rows.
 *
 * @param inArray whether they are elements of a JSON array that the file's other parts share
 */
public record FilePart(InputFile file, long start, long end, boolean inArray) implements Slice {
  @Override
  public long bytes() {
    return end - start;
  }

  @Override
  public RowReader read(Configuration conf, Consumer<String> notes) {
    try {
      return switch (file.kind(conf)) {
        case JSON -> new JsonRows(this, conf);
        case TABLE -> new CsvRows(this, conf, notes);
        case PARQUET -> new ParquetRows(this, conf);
      };
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  InputStream open(Configuration conf) throws IOException {
    if (start == 0 && endsFile()) {
      return file.open(conf);
    }
    FSDataInputStream in = file.openRaw(conf);
    in.seek(start);
    return new SequenceInputStream(
        Collections.enumeration(
            List.of(
                bracket("[", start > 0),
                ByteStreams.limit(in, bytes()),
                bracket("]", !endsFile()))));
  }

  boolean endsFile() {
    return end == file.bytes();
  }

  /**
   * Names lines that are counted from this part's start. The first time, it reads the file up to
   * there.
   */
  LongFunction<String> places(Configuration conf) {
    Supplier<Long> before = Suppliers.memoize(() -> start == 0 ? 0 : countLinesBefore(conf));
    return line -> file.name() + ", line " + (before.get() + line);
  }

  NutException unreadable(IOException e) {
    String cause = e instanceof EOFException ? "it is cut short" : e.getMessage();
    return new NutException(ErrorCode.INVALID_INPUT, file.name() + ": cannot be read: " + cause, e);
  }

  private InputStream bracket(String bracket, boolean cutOff) {
    return new ByteArrayInputStream((inArray && cutOff ? bracket : "").getBytes(UTF_8));
  }

  private long countLinesBefore(Configuration conf) {
    long lines = 0;
    try (InputStream before = ByteStreams.limit(file.openRaw(conf), start)) {
      byte[] buffer = new byte[1 << 16];
      for (int read = before.read(buffer); read > 0; read = before.read(buffer)) {
        for (int i = 0; i < read; i++) {
          lines += buffer[i] == '\n' ? 1 : 0;
        }
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    return lines;
  }
}
