package io.nut.lucene.bitmap;

import java.util.Arrays;
import org.apache.lucene.search.DocAndFloatFeatureBuffer;
import org.apache.lucene.util.FixedBitSet;

/** How often a term or phrase is in some documents of one window, in their order. */
final class Frequencies {
  int[] docs = new int[32];
  float[] frequencies = new float[docs.length];
  int size;
  private int cursor;

  void clear() {
    size = 0;
    cursor = 0;
  }

  void add(int doc, float frequency) {
    reserve(1);
    docs[size] = doc;
    frequencies[size++] = frequency;
  }

  void addAll(DocAndFloatFeatureBuffer more) {
    reserve(more.size);
    System.arraycopy(more.docs, 0, docs, size, more.size);
    System.arraycopy(more.features, 0, frequencies, size, more.size);
    size += more.size;
  }

  void keepOnly(FixedBitSet wanted, int base) {
    long[] words = wanted.getBits();
    int kept = 0;
    for (int i = 0; i < size; i++) {
      int doc = docs[i];
      docs[kept] = doc;
      frequencies[kept] = frequencies[i];
      // Without a branch, which the processor could not predict.
      kept += (int) (words[Window.wordOf(doc - base)] >>> doc) & 1;
    }
    size = kept;
  }

  /** The document must be here, and must not precede the one last asked about. */
  float of(int doc) {
    while (docs[cursor] < doc) {
      cursor++;
    }
    return frequencies[cursor];
  }

  private void reserve(int more) {
    if (size + more > docs.length) {
      docs = Arrays.copyOf(docs, 2 * (size + more));
      frequencies = Arrays.copyOf(frequencies, docs.length);
    }
  }
}
