package io.nut.lucene.bitmap;

import io.nut.core.query.Query.NumericRange;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The documents with a number in a range. Only those near its ends have their values read. */
final class RangeClause implements Clause {
  private final List<BitmapSearch.Segment> segments;
  private final NumericRange range;
  private final FixedBitSet band = Window.newSet();
  private final FixedBitSet doubtful = Window.newSet();
  private @Nullable Bands bands;
  private @Nullable IndexInput file;
  private SortedNumericDocValues values = DocValues.emptySortedNumeric();

  RangeClause(List<BitmapSearch.Segment> segments, NumericRange range) {
    this.segments = segments;
    this.range = range;
  }

  /** Counts only whole bands, as those at the ends may hold next to nothing. */
  @Override
  public long cost() {
    long documents = 0;
    for (BitmapSearch.Segment segment : segments) {
      Bands of = segment.bitmaps().bandsOf(range.field());
      int whole = of == null ? 0 : of.bandOf(range.max()) - of.bandOf(range.min()) - 1;
      documents += (long) segment.reader().maxDoc() * Math.max(0, whole) / Bands.COUNT;
    }
    return documents;
  }

  @Override
  public void open(int segment) throws IOException {
    SegmentBitmaps bitmaps = segments.get(segment).bitmaps();
    bands = bitmaps.bandsOf(range.field());
    file = bands == null ? null : bitmaps.newInput();
    values = DocValues.getSortedNumeric(segments.get(segment).reader(), range.field());
  }

  @Override
  public void narrow(int base, FixedBitSet docs) throws IOException {
    if (bands == null || file == null) {
      Window.copy(docs, doubtful);
      return;
    }
    int first = bands.bandOf(range.min());
    int last = bands.bandOf(range.max());
    bands.readUpTo(last, base, file, band);
    docs.and(band);
    bands.readUpTo(first - 1, base, file, band);
    docs.andNot(band);
    bands.readUpTo(last - 1, base, file, band);
    Window.copy(docs, doubtful);
    doubtful.andNot(band);
    bands.readUpTo(first, base, file, band);
    doubtful.or(band);
  }

  @Override
  public void confirm(int base, FixedBitSet docs) throws IOException {
    doubtful.and(docs);
    long[] words = doubtful.getBits();
    for (int word = 0; word < Window.WORDS; word++) {
      for (long left = words[word]; left != 0; left &= left - 1) {
        int doc = word * Long.SIZE + Long.numberOfTrailingZeros(left);
        if (!matches(base + doc)) {
          docs.clear(doc);
        }
      }
    }
  }

  private boolean matches(int doc) throws IOException {
    for (int left = values.advanceExact(doc) ? values.docValueCount() : 0; left > 0; left--) {
      long value = values.nextValue();
      if (value >= range.min()) {
        return value <= range.max();
      }
    }
    return false;
  }
}
