package io.nut.lucene.bitmap;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.FixedBitSet;

/**
 * Where a common term is in the file of {@link SegmentBitmaps}. Any document's frequency and
 * positions can be read without decoding another's.
 *
 * @param bits a long for each word: the documents that have the term
 * @param peaks a byte for each word: its best score, in 254ths of the term's weight, rounded up
 * @param ranks an int for each word: how many documents before it have the term
 * @param starts an int for each document with the term, and one more: how many positions precede it
 * @param positions an unsigned short for each, or {@link #FAR}
 * @param positional if not, every frequency is 1 and there are no starts or positions
 */
record CommonTerm(
    int documents,
    long bits,
    long peaks,
    long ranks,
    long starts,
    long positions,
    boolean positional) {
  static final int PEAK_STEPS = 254;

  /** Stands for any position that a short cannot hold. */
  static final int FAR = 0xFFFF;

  static CommonTerm write(
      LeafReader segment, Term term, CollectionStatistics field, IndexOutput out)
      throws IOException {
    boolean positional = segment.terms(term.field()).hasPositions();
    long starts = out.getFilePointer();
    if (positional) {
      writeStarts(segment.postings(term, PostingsEnum.FREQS), out);
    }
    long positions = out.getFilePointer();
    if (positional) {
      writePositions(segment.postings(term, PostingsEnum.POSITIONS), out);
    }
    FixedBitSet docs = new FixedBitSet(segment.maxDoc());
    docs.or(segment.postings(term, PostingsEnum.NONE));
    long[] words = Arrays.copyOf(docs.getBits(), Window.wordsFor(segment.maxDoc()));
    long bits = out.alignFilePointer(Long.BYTES);
    for (long word : words) {
      out.writeLong(word);
    }
    long peaks = out.getFilePointer();
    out.writeBytes(peaksOf(segment, term, field), words.length);
    long ranks = out.getFilePointer();
    int documents = 0;
    for (long word : words) {
      out.writeInt(documents);
      documents += Long.bitCount(word);
    }
    return new CommonTerm(documents, bits, peaks, ranks, starts, positions, positional);
  }

  private static void writeStarts(PostingsEnum postings, IndexOutput out) throws IOException {
    int start = 0;
    out.writeInt(start);
    while (postings.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      start += postings.freq();
      out.writeInt(start);
    }
  }

  private static void writePositions(PostingsEnum postings, IndexOutput out) throws IOException {
    while (postings.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      for (int left = postings.freq(); left > 0; left--) {
        out.writeShort((short) Math.min(FAR, postings.nextPosition()));
      }
    }
  }

  /** A score's share of its weight depends on the field's statistics, and not on the term's. */
  private static byte[] peaksOf(LeafReader segment, Term term, CollectionStatistics field)
      throws IOException {
    Bm25 bm25 = new Bm25(1, field, new TermStatistics(term.bytes(), 1, 1));
    bm25.open(segment);
    float steps = PEAK_STEPS / bm25.weight();
    byte[] peaks = new byte[Window.wordsFor(segment.maxDoc())];
    PostingsEnum postings = segment.postings(term, PostingsEnum.FREQS);
    while (postings.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      int word = Window.wordOf(postings.docID());
      int peak = 1 + (int) (steps * bm25.score(postings.docID(), postings.freq()));
      peaks[word] = (byte) Math.max(Byte.toUnsignedInt(peaks[word]), peak);
    }
    return peaks;
  }
}
