package io.nut.core.document;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Cuts a stream into lines without decoding them, and without holding more of one than a limit. */
final class ByteLines {
  private final InputStream in;
  private final int limit;
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int end;
  private byte[] line = new byte[1 << 10];
  private int length;
  private long number;
  private boolean ended;

  ByteLines(InputStream in, int limit) {
    this.in = in;
    this.limit = limit;
  }

  /** False at the end of the stream. */
  boolean next() throws IOException {
    length = 0;
    ended = false;
    number++;
    while (!ended && !isCut() && fill()) {
      int start = advance();
      if (length + position - start > line.length) {
        line = Arrays.copyOf(line, 2 * (length + position - start));
      }
      System.arraycopy(buffer, start, line, length, position - start);
      length += position - start - (ended ? 1 : 0);
    }
    return ended || length > 0;
  }

  /** Holds the line, without its line feed, until the next is read. */
  byte[] bytes() {
    return line;
  }

  int length() {
    return length;
  }

  long number() {
    return number;
  }

  /** Whether the line is over the limit, so that only its start has been read. */
  boolean isCut() {
    return !ended && length > limit;
  }

  /** {@code eachBuffer} is told as the rest of a cut line goes by. */
  void skipRest(Runnable eachBuffer) throws IOException {
    while (!ended && fill()) {
      int unused = advance();
      eachBuffer.run();
    }
  }

  /** The first byte of the next line; -1 if there is none. */
  int peek() throws IOException {
    return fill() ? Byte.toUnsignedInt(buffer[position]) : -1;
  }

  /** No line can be read after this. */
  InputStream fromThisLineOn(int offset) {
    return new SequenceInputStream(
        Collections.enumeration(
            List.of(
                new ByteArrayInputStream(line, offset, length - offset + (ended ? 1 : 0)),
                new ByteArrayInputStream(buffer, position, end - position),
                in)));
  }

  /** Moves past the next line feed or to the buffer's end, and returns where it started. */
  private int advance() {
    int start = position;
    int at = start;
    while (at < end && buffer[at] != '\n') {
      at++;
    }
    ended = at < end;
    position = ended ? at + 1 : at;
    return start;
  }

  private boolean fill() throws IOException {
    if (position == end) {
      position = 0;
      end = Math.max(0, in.read(buffer));
    }
    return position < end;
  }
}
