package io.nut.index.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Finds places between the rows of a text file. From the middle of a table or an array there is no
 * telling whether a byte is inside quotes, so these are skimmed from their start. A wrong place
 * could not pass unnoticed: the slice before it would end inside a value, which its reader refuses.
 */
final class RowEnds {
  /** Takes a file's bytes in order. */
  interface Skimmer {
    /** Whether a row has ended with this byte. */
    boolean endsRow(byte next);
  }

  private RowEnds() {}

  /** The ends of slices, the last being the file's. Any line feed will do, so little is read. */
  static List<Long> ofLines(FSDataInputStream in, long bytes, long sliceBytes) throws IOException {
    List<Long> ends = new ArrayList<>();
    for (long end = 0; end < bytes; ends.add(end)) {
      end = Math.min(bytes, end + sliceBytes);
      in.seek(end);
      for (int next = 0; end < bytes && next != '\n'; end++) {
        next = in.read();
      }
    }
    return ends;
  }

  /** As {@link #ofLines}, reading it all. The first slice reaches at least to {@code firstEnd}. */
  static List<Long> skim(
      InputStream in, long bytes, long sliceBytes, long firstEnd, Skimmer skimmer)
      throws IOException {
    List<Long> ends = new ArrayList<>();
    byte[] buffer = new byte[1 << 16];
    long offset = 0;
    long due = Math.max(sliceBytes, firstEnd);
    for (int read = in.read(buffer); read > 0; offset += read, read = in.read(buffer)) {
      for (int i = 0; i < read; i++) {
        if (skimmer.endsRow(buffer[i]) && offset + i >= due && offset + i + 1 < bytes) {
          ends.add(offset + i + 1);
          due = offset + i + sliceBytes;
        }
      }
    }
    ends.add(bytes);
    return ends;
  }

  /** A quote opens a cell only at its start, as in {@code "a, b"} and not in {@code 5" nail}. */
  static final class Table implements Skimmer {
    private final CsvLayout layout;
    private boolean quoted;
    private boolean quoteOpens = true;

    Table(CsvLayout layout) {
      this.layout = layout;
    }

    @Override
    public boolean endsRow(byte next) {
      if (next == '"') {
        // A doubled quote closes and opens again.
        quoted = !quoted && quoteOpens && layout.quotesSpanCells();
      } else if (!quoted) {
        quoteOpens =
            next == layout.separator()
                || next == '\n'
                || next == '\r'
                || (quoteOpens && (next == ' ' || next == '\t'));
      }
      return next == '\n' && !quoted;
    }
  }

  /**
   * Rows end at the commas of the outermost array. A comment, which may hold anything, ends the
   * search.
   */
  static final class JsonArray implements Skimmer {
    private int depth;
    private boolean inString;
    private boolean escaped;
    private boolean over;

    @Override
    public boolean endsRow(byte next) {
      if (inString) {
        inString = escaped || next != '"';
        escaped = !escaped && next == '\\';
        return false;
      }
      inString = next == '"';
      depth += next == '[' || next == '{' ? 1 : next == ']' || next == '}' ? -1 : 0;
      over |= next == '/' || (depth == 0 && next == ']');
      return next == ',' && depth == 1 && !over;
    }
  }
}
