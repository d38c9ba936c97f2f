package io.nut.lucene.bitmap;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRef;
import org.jspecify.annotations.Nullable;

/** The documents with some terms at exact distances from each other. */
final class PhraseClause implements Clause {
  private static final int BATCH = 128;

  private final List<BitmapSearch.Segment> segments;
  private final List<TermClause> terms;
  private final int[] offsets;
  private final @Nullable Bm25 bm25;
  private final Frequencies found = new Frequencies();
  private final IntsRef starts = new IntsRef();
  private final IntsRef positions = new IntsRef();
  private final int[] batch = new int[BATCH];

  /** {@code offsets} has each term's position in the phrase. */
  PhraseClause(
      List<BitmapSearch.Segment> segments,
      List<TermClause> terms,
      int[] offsets,
      @Nullable Bm25 bm25) {
    this.segments = segments;
    this.terms = terms;
    this.offsets = offsets;
    this.bm25 = bm25;
  }

  @Override
  public long cost() {
    long documents = Long.MAX_VALUE;
    for (Clause term : terms) {
      documents = Math.min(documents, term.cost());
    }
    return documents;
  }

  @Override
  public void open(int segment) throws IOException {
    for (Clause term : terms) {
      term.open(segment);
    }
    if (bm25 != null) {
      bm25.open(segments.get(segment).reader());
    }
  }

  @Override
  public void narrow(int base, FixedBitSet docs) throws IOException {
    for (Clause term : terms) {
      term.narrow(base, docs);
    }
  }

  @Override
  public void confirm(int base, FixedBitSet docs) throws IOException {
    found.clear();
    for (int from = 0, count = BATCH; count == BATCH; from = batch[BATCH - 1] - base + 1) {
      count = docs.intoArray(from, Window.DOCUMENTS, base, batch);
      for (TermClause term : terms) {
        term.postings().expect(batch, count);
      }
      for (int place = 0; place < count; place++) {
        int frequency = frequencyIn(batch[place], place);
        if (frequency == 0) {
          docs.clear(batch[place] - base);
        } else {
          found.add(batch[place], (float) frequency);
        }
      }
    }
  }

  private int frequencyIn(int doc, int place) throws IOException {
    terms.getFirst().postings().readPositions(doc, place, starts);
    for (int i = 1; i < terms.size() && starts.length > 0; i++) {
      terms.get(i).postings().readPositions(doc, place, positions);
      keepStartsFollowedAt(offsets[i] - offsets[0]);
    }
    return starts.length;
  }

  private void keepStartsFollowedAt(int distance) {
    int kept = 0;
    for (int start = 0, next = 0; start < starts.length && next < positions.length; ) {
      int gap = positions.ints[next] - starts.ints[start] - distance;
      starts.ints[kept] = starts.ints[start];
      kept += gap == 0 ? 1 : 0;
      start += gap >= 0 ? 1 : 0;
      next += gap < 0 ? 1 : 0;
    }
    starts.length = kept;
  }

  /** A phrase is no more frequent than any of its terms, and the rarest is the cheapest to ask. */
  @Override
  public void bound(FixedBitSet docs, Ranker ranker) throws IOException {
    Postings rarest = terms.getFirst().postings();
    for (TermClause term : terms) {
      rarest = term.postings().documents() < rarest.documents() ? term.postings() : rarest;
    }
    rarest.bound(docs, requireNonNull(bm25), ranker.addPart(docs));
  }

  @Override
  public float score(int doc) throws IOException {
    return requireNonNull(bm25).score(doc, found.of(doc));
  }
}
