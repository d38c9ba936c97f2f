package io.nut.index.input;

import com.google.common.io.ByteStreams;
import io.nut.core.NutException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** The bytes of a file from {@code start} up to {@code end}, which hold whole rows. */
public record FilePart(InputFile file, long start, long end) {
  /** The caller closes the reader. Remarks on how the file was read go to {@code notes}. */
  public RowReader read(Configuration conf, Consumer<String> notes) {
    try {
      return file.isJson(conf) ? new JsonRows(this, conf) : new CsvRows(file, conf, notes);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  InputStream open(Configuration conf) throws IOException {
    if (isWholeFile()) {
      return file.open(conf);
    }
    FSDataInputStream in = file.openRaw(conf);
    in.seek(start);
    return ByteStreams.limit(in, end - start);
  }

  boolean isWholeFile() {
    return equals(file.whole());
  }

  /** Names a line, given as counted from this part's start. It reads the file up to there. */
  String place(long line, Configuration conf) {
    long linesBefore = 0;
    if (start == 0) {
      return file.name() + ", line " + line;
    }
    try (InputStream before = ByteStreams.limit(file.openRaw(conf), start)) {
      byte[] buffer = new byte[1 << 16];
      for (int read = before.read(buffer); read > 0; read = before.read(buffer)) {
        for (int i = 0; i < read; i++) {
          linesBefore += buffer[i] == '\n' ? 1 : 0;
        }
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    return file.name() + ", line " + (linesBefore + line);
  }

  NutException unreadable(IOException e) {
    String cause = e instanceof EOFException ? "it is cut short" : e.getMessage();
    return NutException.invalidInput(file.name() + ": cannot be read: " + cause);
  }
}
