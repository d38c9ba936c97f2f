package io.nut.lucene.bitmap;

import java.io.IOException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRefBuilder;

/** The postings of a {@link CommonTerm}. */
final class CommonPostings extends Postings {
  private final CommonTerm term;
  private final IndexInput file;
  private final RandomAccessInput anywhere;
  private final byte[] steps = new byte[Window.WORDS];
  private int base;

  CommonPostings(LeafReader segment, Term text, CommonTerm term, IndexInput file)
      throws IOException {
    super(segment, text);
    this.term = term;
    this.file = file;
    this.anywhere = file.randomAccessSlice(0, file.length());
  }

  @Override
  int documents() {
    return term.documents();
  }

  @Override
  void read(int base, FixedBitSet docs) throws IOException {
    this.base = base;
    file.seek(term.bits() + base / Byte.SIZE);
    file.readLongs(docs.getBits(), 0, Window.WORDS);
  }

  @Override
  void bound(FixedBitSet docs, Bm25 bm25, float[] peaks) throws IOException {
    file.seek(term.peaks() + Window.wordOf(base));
    file.readBytes(steps, 0, steps.length);
    float step = bm25.weight() / CommonTerm.PEAK_STEPS;
    for (int word = 0; word < Window.WORDS; word++) {
      peaks[word] = step * Byte.toUnsignedInt(steps[word]);
    }
  }

  @Override
  float frequency(int doc) throws IOException {
    return term.positional() ? (float) sizeOf(spanOf(doc)) : 1;
  }

  @Override
  void readPositions(int doc, IntsRefBuilder positions) throws IOException {
    long span = spanOf(doc);
    long at = term.positions() + (long) Short.BYTES * (int) span;
    positions.clear();
    for (int left = sizeOf(span); left > 0; left--, at += Short.BYTES) {
      positions.append(Short.toUnsignedInt(anywhere.readShort(at)));
    }
    if (positions.intAt(positions.length() - 1) == CommonTerm.FAR) {
      super.readPositions(doc, positions);
    }
  }

  /** The document's start in the low half, and the next one's in the high half. */
  private long spanOf(int doc) throws IOException {
    long word = Window.wordOf(doc);
    long before = anywhere.readLong(term.bits() + word * Long.BYTES) & ((1L << doc) - 1);
    long rank =
        anywhere.readInt(term.ranks() + word * Integer.BYTES) + (long) Long.bitCount(before);
    return anywhere.readLong(term.starts() + rank * Integer.BYTES);
  }

  private static int sizeOf(long span) {
    return (int) (span >>> Integer.SIZE) - (int) span;
  }
}
