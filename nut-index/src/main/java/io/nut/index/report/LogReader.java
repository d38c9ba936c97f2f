package io.nut.index.report;

import io.nut.core.NutException;
import io.nut.index.report.LogFiles.LogFile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;
import org.jspecify.annotations.Nullable;

/** Gives one file's calls, and notes the lines that are none. */
final class LogReader implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int MAX_LINE_BYTES = 1 << 16;
  private static final int LINES_NAMED = 10;

  private final LogFile file;
  private final boolean zipped;
  private final InputStream raw;
  private final Text line = new Text();
  private final List<Report.Line> firstDamaged = new ArrayList<>();
  private @Nullable LineReader lines;
  private long number;
  private long damaged;

  LogReader(LogFile file, Configuration conf) throws IOException {
    Path path = new Path(file.uri());
    FileSystem system = path.getFileSystem(conf);
    // A log may have been rotated since it was listed.
    boolean rotated = !system.exists(path);
    this.file = file;
    this.zipped = rotated || file.name().endsWith(".gz");
    this.raw = system.open(rotated ? path.suffix(".gz") : path);
  }

  /** Null at the end, after which it must not be called. */
  @Nullable Call next() throws IOException {
    while (readLine()) {
      try {
        if (line.getLength() == MAX_LINE_BYTES) {
          noteDamage("the line is over 64 KB long");
        } else if (!isBlank()) {
          return Call.parse(line.getBytes(), line.getLength());
        }
      } catch (NutException e) {
        noteDamage(e.getMessage());
      }
    }
    return null;
  }

  Optional<Report.Damage> damage() {
    return damaged == 0
        ? Optional.empty()
        : Optional.of(new Report.Damage(file.name(), damaged, List.copyOf(firstDamaged)));
  }

  /** Any other failure is the file system's, and Hadoop tries the task again. */
  private boolean readLine() throws IOException {
    number++;
    try {
      if (lines == null) {
        lines = new LineReader(zipped ? new GZIPInputStream(raw, BUFFER_BYTES) : raw, BUFFER_BYTES);
      }
      return lines.readLine(line, MAX_LINE_BYTES) > 0;
    } catch (EOFException | ZipException e) {
      damaged++;
      // It is named however many came before, since it may stand for most of the file.
      firstDamaged.add(
          new Report.Line(
              number,
              (e instanceof ZipException ? "the gzip data is damaged" : "the file is cut short")
                  + ", so the rest is left out"));
      return false;
    }
  }

  private boolean isBlank() {
    return line.getLength() == 0 || (line.charAt(0) != '{' && line.toString().isBlank());
  }

  private void noteDamage(String cause) {
    if (++damaged <= LINES_NAMED) {
      firstDamaged.add(new Report.Line(number, cause));
    }
  }

  @Override
  public void close() throws IOException {
    try (raw) {
      if (lines != null) {
        lines.close();
      }
    }
  }
}
