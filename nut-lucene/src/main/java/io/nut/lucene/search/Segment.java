package io.nut.lucene.search;

import io.nut.core.search.SortKey;
import io.nut.lucene.bitmap.SegmentBitmaps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.util.BytesRef;

/** A built shard, or one segment of live documents, with what searches have worked out about it. */
final class Segment {
  /** The values of a facet field are kept decoded if it has no more than this many. */
  static final int FEW_VALUES = 4096;

  private final LeafReader reader;
  private final Map<String, List<BytesRef>> fewValues = new ConcurrentHashMap<>();
  private final Map<SortKey, SortTiers> tiers = new ConcurrentHashMap<>();

  private volatile SegmentBitmaps bitmaps = SegmentBitmaps.NONE;

  Segment(LeafReader reader) {
    this.reader = reader;
  }

  /** It counts references, so closing it never pulls it from under a search. */
  LeafReader reader() {
    return reader;
  }

  SegmentBitmaps bitmaps() {
    return bitmaps;
  }

  void setBitmaps(SegmentBitmaps bitmaps) {
    this.bitmaps = bitmaps;
  }

  /** A keyword field's values in ordinal order; empty if there are many, or none. */
  List<BytesRef> fewValuesOf(String field) {
    return fewValues.computeIfAbsent(field, this::readFewValues);
  }

  /** Made at the first search in this order, and then kept: a byte for each document. */
  SortTiers tiersOf(SortKey key) {
    return tiers.computeIfAbsent(key, this::readTiers);
  }

  boolean hasTiersOf(SortKey key) {
    return tiers.containsKey(key);
  }

  private SortTiers readTiers(SortKey key) {
    try {
      return new SortTiers(reader, key);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<BytesRef> readFewValues(String field) {
    try {
      SortedSetDocValues ordinals = DocValues.getSortedSet(reader, field);
      List<BytesRef> values = new ArrayList<>();
      for (int ordinal = 0;
          ordinals.getValueCount() <= FEW_VALUES && ordinal < ordinals.getValueCount();
          ordinal++) {
        values.add(BytesRef.deepCopyOf(ordinals.lookupOrd(ordinal)));
      }
      return values;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
