package io.nut.lucene.bitmap;

import java.io.IOException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRef;
import org.jspecify.annotations.Nullable;

/**
 * One term in one segment, read a window at a time. Windows, and the documents asked about within
 * one, must come in order.
 */
abstract sealed class Postings permits CommonPostings, RarePostings {
  private final LeafReader segment;
  private final Term term;
  private @Nullable PostingsEnum withPositions;

  Postings(LeafReader segment, Term term) {
    this.segment = segment;
    this.term = term;
  }

  static Postings of(Term term, BitmapSearch.Segment segment) throws IOException {
    CommonTerm common = segment.bitmaps().commonTerm(term);
    return common == null
        ? new RarePostings(segment.reader(), term)
        : new CommonPostings(segment.reader(), term, common, segment.bitmaps().newInput());
  }

  /** How many documents have the term. */
  abstract int documents();

  /** Moves to a window, and fills {@code docs} with its documents that have the term. */
  abstract void read(int base, FixedBitSet docs) throws IOException;

  /** Sets, for each word, a score that none of {@code docs} exceeds. Once a window at most. */
  abstract void bound(FixedBitSet docs, Bm25 bm25, float[] peaks) throws IOException;

  /** Of a document that has the term. */
  abstract float frequency(int doc) throws IOException;

  /** Names the documents whose positions may be read next, all of which have the term. */
  void expect(int[] docs, int count) throws IOException {}

  /** Fills {@code positions} for one of the expected documents, given with its place among them. */
  void readPositions(int doc, int place, IntsRef positions) throws IOException {
    if (withPositions == null) {
      withPositions = seek().postings(null, PostingsEnum.POSITIONS);
    }
    withPositions.advance(doc);
    resize(positions, withPositions.freq());
    for (int i = 0; i < positions.length; i++) {
      positions.ints[i] = withPositions.nextPosition();
    }
  }

  static void resize(IntsRef positions, int length) {
    if (positions.ints.length < length) {
      positions.ints = new int[2 * length];
    }
    positions.length = length;
  }

  /** An enumeration that stands on the term. */
  TermsEnum seek() throws IOException {
    TermsEnum terms = Terms.getTerms(segment, term.field()).iterator();
    return terms.seekExact(term.bytes()) ? terms : TermsEnum.EMPTY;
  }
}
