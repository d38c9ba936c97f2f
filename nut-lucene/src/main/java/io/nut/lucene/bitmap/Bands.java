package io.nut.lucene.bitmap;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Where a number field is in the file of {@link SegmentBitmaps}. Its values are cut into bands of
 * about equally many documents. For each window and band, the file has the documents in that band
 * or a lower one, so any range is the difference of two bitmaps but for the bands at its ends.
 */
final class Bands {
  static final int COUNT = 32;
  private static final int SAMPLE = 1 << 12;

  private final long start;

  /** The highest value of each band. The last is the highest there can be. */
  private final long[] tops;

  private Bands(long start, long[] tops) {
    this.start = start;
    this.tops = tops;
  }

  /** Empty unless the field has at most one number in each document. */
  static Optional<Bands> write(LeafReader segment, FieldInfo field, IndexOutput out)
      throws IOException {
    if (field.getDocValuesType() != DocValuesType.SORTED_NUMERIC
        || valuesOf(segment, field) == null) {
      return Optional.empty();
    }
    Bands bands =
        new Bands(
            out.alignFilePointer(Long.BYTES),
            sampleTops(requireNonNull(valuesOf(segment, field)), segment.maxDoc()));
    NumericDocValues values = requireNonNull(valuesOf(segment, field));
    values.nextDoc();
    for (int base = 0; base < segment.maxDoc(); base += Window.DOCUMENTS) {
      bands.writeWindow(values, base, out);
    }
    return Optional.of(bands);
  }

  private static @Nullable NumericDocValues valuesOf(LeafReader segment, FieldInfo field)
      throws IOException {
    return DocValues.unwrapSingleton(DocValues.getSortedNumeric(segment, field.name));
  }

  /** A poor sample costs only speed. */
  private static long[] sampleTops(NumericDocValues values, int maxDoc) throws IOException {
    LongStream.Builder sample = LongStream.builder().add(Long.MAX_VALUE);
    for (long doc = 0; doc < maxDoc; doc += 1 + maxDoc / SAMPLE) {
      if (values.advanceExact((int) doc)) {
        sample.add(values.longValue());
      }
    }
    long[] sorted = sample.build().sorted().toArray();
    return IntStream.rangeClosed(1, COUNT)
        .mapToLong(band -> sorted[Math.ceilDiv(band * sorted.length, COUNT) - 1])
        .distinct()
        .toArray();
  }

  private void writeWindow(NumericDocValues values, int base, IndexOutput out) throws IOException {
    FixedBitSet[] ofBand =
        Stream.generate(Window::newSet).limit(tops.length).toArray(FixedBitSet[]::new);
    for (; values.docID() - base < Window.DOCUMENTS; values.nextDoc()) {
      ofBand[bandOf(values.longValue())].set(values.docID() - base);
    }
    FixedBitSet upTo = Window.newSet();
    for (FixedBitSet band : ofBand) {
      upTo.or(band);
      for (long word : upTo.getBits()) {
        out.writeLong(word);
      }
    }
  }

  int bandOf(long value) {
    int found = Arrays.binarySearch(tops, value);
    return found < 0 ? ~found : found;
  }

  /** Fills {@code docs} with a window's documents in the bands up to this one; -1 is below all. */
  void readUpTo(int band, int base, IndexInput file, FixedBitSet docs) throws IOException {
    if (band < 0) {
      docs.clear();
      return;
    }
    long bitmap = (long) (base / Window.DOCUMENTS) * tops.length + band;
    file.seek(start + bitmap * Window.WORDS * Long.BYTES);
    file.readLongs(docs.getBits(), 0, Window.WORDS);
  }
}
