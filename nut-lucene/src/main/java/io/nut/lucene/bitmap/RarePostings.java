package io.nut.lucene.bitmap;

import java.io.IOException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocAndFloatFeatureBuffer;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** A term that has no bitmap. Each window of it is decoded from Lucene's postings. */
final class RarePostings extends Postings {
  private final TermsEnum term;
  private final @Nullable PostingsEnum postings;
  private final DocAndFloatFeatureBuffer batch = new DocAndFloatFeatureBuffer();
  private final Frequencies found = new Frequencies();
  private int base;

  RarePostings(LeafReader segment, Term text) throws IOException {
    super(segment, text);
    this.term = super.seek();
    this.postings = term.equals(TermsEnum.EMPTY) ? null : term.postings(null, PostingsEnum.FREQS);
  }

  @Override
  TermsEnum seek() {
    return term;
  }

  @Override
  int documents() {
    return postings == null ? 0 : (int) postings.cost();
  }

  @Override
  void read(int base, FixedBitSet docs) throws IOException {
    this.base = base;
    found.clear();
    if (postings != null) {
      if (postings.docID() < base) {
        postings.advance(base);
      }
      while (postings.docID() - base < Window.DOCUMENTS) {
        postings.nextPostings(base + Window.DOCUMENTS, batch);
        found.addAll(batch);
      }
    }
    docs.clear();
    for (int i = 0; i < found.size; i++) {
      docs.set(found.docs[i] - base);
    }
  }

  @Override
  void bound(FixedBitSet docs, Bm25 bm25, float[] peaks) throws IOException {
    found.keepOnly(docs, base);
    bm25.peaksOf(found, base, peaks);
  }

  @Override
  float frequency(int doc) {
    return found.of(doc);
  }
}
