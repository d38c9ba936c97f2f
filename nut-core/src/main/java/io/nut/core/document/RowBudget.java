package io.nut.core.document;

import com.google.common.io.CountingInputStream;
import io.nut.core.Limits;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Stops a row that is past the size limit while it is being read, before it fills the heap. */
public final class RowBudget extends FilterInputStream {
  /** Parsers read ahead of the row that they are on. */
  private static final int READ_AHEAD_BYTES = 1 << 20;

  private final CountingInputStream counted;
  private long rowStart;

  /** Carries no place; the reader adds that. */
  public static final class Exceeded extends IOException {
    Exceeded() {
      super("the row is over the limit of " + (Limits.DOCUMENT_BYTES >> 20) + " MB");
    }
  }

  public RowBudget(InputStream bytes) {
    super(new CountingInputStream(bytes));
    this.counted = (CountingInputStream) in;
  }

  public void startRow() {
    rowStart = counted.getCount();
  }

  public long bytesRead() {
    return counted.getCount();
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (counted.getCount() - rowStart > Limits.DOCUMENT_BYTES + READ_AHEAD_BYTES) {
      throw new Exceeded();
    }
    return in.read(buffer, offset, length);
  }
}
