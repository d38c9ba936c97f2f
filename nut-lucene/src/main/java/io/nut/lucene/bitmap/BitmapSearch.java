package io.nut.lucene.bitmap;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** One query's walk through some segments, a window at a time. For one thread. */
public final class BitmapSearch {
  /** What Lucene spends on a segment before any match, and on each, in passes over one word. */
  private static final int LUCENE_PER_SEGMENT = 8000;

  private static final int LUCENE_PER_MATCH = 24;

  /** {@code visible} is null if every document is. */
  public record Segment(LeafReader reader, SegmentBitmaps bitmaps, @Nullable FixedBitSet visible) {}

  private final List<Segment> segments;
  private final Clause query;
  private final Ranker ranker;
  private final FixedBitSet docs = Window.newSet();
  private Segment segment;
  private int base;
  private boolean confirmed;

  private BitmapSearch(List<Segment> segments, Clause query) {
    this.segments = segments;
    this.query = query;
    this.ranker = new Ranker(query);
    this.segment = segments.getFirst();
  }

  /**
   * Empty if the query is better left to Lucene.
   *
   * @param searcher gives the statistics to score with
   */
  public static Optional<BitmapSearch> plan(
      Query rewritten, boolean scored, IndexSearcher searcher, List<Segment> segments)
      throws IOException {
    if (segments.isEmpty()) {
      return Optional.empty();
    }
    Clauses clauses = new Clauses(searcher, segments);
    // Bitmaps take a pass over every word, which a few matches in a large shard do not repay.
    return clauses
        .of(rewritten, scored)
        .filter(query ->
            documentsIn(segments) / Long.SIZE * clauses.leaves()
                <= (long) LUCENE_PER_SEGMENT * segments.size() + LUCENE_PER_MATCH * query.cost())
        .map(query -> new BitmapSearch(segments, query));
  }

  static long documentsIn(List<Segment> segments) {
    long documents = 0;
    for (Segment segment : segments) {
      documents += segment.reader().maxDoc();
    }
    return documents;
  }

  /** Moves to before the first window of a segment. {@code hits} is who {@link #rank} serves. */
  public void open(int place, @Nullable LeafCollector hits) throws IOException {
    segment = segments.get(place);
    base = -Window.DOCUMENTS;
    query.open(place);
    if (hits != null) {
      ranker.serve(hits);
    }
  }

  /** False at the segment's end. */
  public boolean nextWindow() throws IOException {
    base += Window.DOCUMENTS;
    int length = Math.min(Window.DOCUMENTS, segment.reader().maxDoc() - base);
    if (length <= 0) {
      return false;
    }
    docs.clear();
    docs.set(0, length);
    if (segment.visible() != null) {
      segment.visible().applyMask(docs, base);
    }
    query.narrow(base, docs);
    confirmed = false;
    return true;
  }

  /** The number of the window's first document. */
  public int base() {
    return base;
  }

  /** The window's matches, each as its number less the base. The caller may clear some. */
  public FixedBitSet matches() throws IOException {
    if (!confirmed) {
      confirmed = true;
      query.confirm(base, docs);
    }
    return docs;
  }

  /** Ends a window by showing those matches that reach the collector's minimum score. */
  public void rank(LeafCollector hits) throws IOException {
    if (!docs.scanIsEmpty()) {
      ranker.prune(docs);
      ranker.collect(base, matches(), hits);
    }
  }
}
