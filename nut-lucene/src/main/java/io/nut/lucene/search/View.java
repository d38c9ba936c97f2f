package io.nut.lucene.search;

import io.nut.lucene.bitmap.BitmapSearch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.QueryTimeout;

/**
 * Some shards as of one log position. It owns nothing and is never closed: a search holds the
 * segments themselves.
 *
 * @param reader has one leaf for each of {@code leaves}
 */
record View(IndexReader reader, List<Leaf> leaves) {
  static View of(List<Leaf> leaves) throws IOException {
    return new View(
        new MultiReader(leaves.stream().map(Leaf::reader).toArray(IndexReader[]::new)), leaves);
  }

  /** Scoring checks the deadline itself; this covers the walk through terms before it. */
  View interruptible(QueryTimeout deadline) throws IOException {
    return new View(
        new MultiReader(
            leaves.stream()
                .map(leaf -> new DeadlineReader(leaf.reader(), deadline))
                .toArray(IndexReader[]::new)),
        leaves);
  }

  List<BitmapSearch.Segment> forBitmaps() {
    List<BitmapSearch.Segment> segments = new ArrayList<>(leaves.size());
    for (LeafReaderContext context : reader.leaves()) {
      Leaf leaf = leaves.get(context.ord);
      segments.add(
          new BitmapSearch.Segment(context.reader(), leaf.segment().bitmaps(), leaf.visible()));
    }
    return segments;
  }

  List<LeafReader> liveSegments() {
    List<LeafReader> live = new ArrayList<>(0);
    for (LeafReaderContext context : reader.leaves()) {
      if (leaves.get(context.ord).isLive()) {
        live.add(context.reader());
      }
    }
    return live;
  }

  /**
   * Keeps the segments open until {@link #release}. False if one has been merged away or closed.
   */
  boolean hold() throws IOException {
    for (int held = 0; held < leaves.size(); held++) {
      if (!leaves.get(held).reader().tryIncRef()) {
        release(leaves.subList(0, held));
        return false;
      }
    }
    return true;
  }

  void release() throws IOException {
    release(leaves);
  }

  private static void release(List<Leaf> held) throws IOException {
    for (Leaf leaf : held) {
      leaf.reader().decRef();
    }
  }
}
