package io.nut.lucene.bitmap;

import java.io.IOException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRef;

/** The postings of a {@link CommonTerm}. */
final class CommonPostings extends Postings {
  private final CommonTerm term;
  private final IndexInput file;
  private final RandomAccessInput anywhere;
  private final byte[] steps = new byte[Window.WORDS];
  private long[] spans = new long[0];
  private short[] firsts = new short[0];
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

  /** In loops without a branch, the processor waits for many reads from memory at once. */
  @Override
  void expect(int[] docs, int count) throws IOException {
    if (spans.length < count) {
      spans = new long[docs.length];
      firsts = new short[docs.length];
    }
    for (int i = 0; i < count; i++) {
      spans[i] = spanOf(docs[i]);
    }
    for (int i = 0; i < count; i++) {
      firsts[i] = positionOf(spans[i], 0);
    }
  }

  @Override
  void readPositions(int doc, int place, IntsRef positions) throws IOException {
    resize(positions, sizeOf(spans[place]));
    positions.ints[0] = Short.toUnsignedInt(firsts[place]);
    for (int i = 1; i < positions.length; i++) {
      positions.ints[i] = Short.toUnsignedInt(positionOf(spans[place], i));
    }
    if (positions.ints[positions.length - 1] == CommonTerm.FAR) {
      super.readPositions(doc, place, positions);
    }
  }

  private short positionOf(long span, int nth) throws IOException {
    return anywhere.readShort(term.positions() + Short.BYTES * ((long) (int) span + nth));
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
