package io.nut.lucene.bitmap;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The documents with one term. */
final class TermClause implements Clause {
  private final List<BitmapSearch.Segment> segments;
  private final List<Postings> bySegment;
  private final @Nullable Bm25 bm25;
  private final FixedBitSet present = Window.newSet();
  private Postings postings;

  /** {@code bm25} is null where the term only filters. */
  TermClause(List<BitmapSearch.Segment> segments, List<Postings> bySegment, @Nullable Bm25 bm25) {
    this.segments = segments;
    this.bySegment = bySegment;
    this.bm25 = bm25;
    this.postings = bySegment.getFirst();
  }

  Postings postings() {
    return postings;
  }

  @Override
  public long cost() {
    long documents = 0;
    for (Postings each : bySegment) {
      documents += each.documents();
    }
    return documents;
  }

  @Override
  public void open(int segment) throws IOException {
    postings = bySegment.get(segment);
    if (bm25 != null) {
      bm25.open(segments.get(segment).reader());
    }
  }

  @Override
  public void narrow(int base, FixedBitSet docs) throws IOException {
    postings.read(base, present);
    docs.and(present);
  }

  @Override
  public void bound(FixedBitSet docs, Ranker ranker) throws IOException {
    postings.bound(docs, requireNonNull(bm25), ranker.addPart(docs));
  }

  @Override
  public float score(int doc) throws IOException {
    return requireNonNull(bm25).score(doc, postings.frequency(doc));
  }
}
