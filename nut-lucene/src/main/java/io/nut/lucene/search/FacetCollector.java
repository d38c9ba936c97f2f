package io.nut.lucene.search;

import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.schema.Companion;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Schema;
import io.nut.core.search.Counts;
import io.nut.core.search.FacetRequest;
import io.nut.core.search.Grouping;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.internal.hppc.LongIntHashMap;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Counts one facet's groups over a search's matches. */
final class FacetCollector implements Collector {
  private final FacetRequest facet;
  private final FieldType type;
  private final List<Leaf> leaves;
  private final Budget budget;
  private Counts keywords = Counts.NONE;
  private final LongIntHashMap numbers = new LongIntHashMap();
  private long lowest = Long.MAX_VALUE;
  private long highest = Long.MIN_VALUE;
  private long withValue;

  /** Bounds the heap that all of one search's facets take. */
  static final class Budget {
    private static final int BYTES_PER_NUMBER = 40;

    private long left = Limits.FACET_BYTES;

    void spend(long bytes, String field) {
      check(bytes, field);
      left -= bytes;
    }

    void check(long bytes, String field) {
      if (bytes > left) {
        throw NutException.invalidRequest(
            "facet: %s has too many values to count (over %d MB of them); narrow the search, or group them with by= or ranges="
                .formatted(Messages.quote(Companion.originOf(field)), Limits.FACET_BYTES >> 20));
      }
    }
  }

  FacetCollector(FacetRequest facet, Schema schema, List<Leaf> leaves, Budget budget) {
    this.facet = facet;
    this.type = schema.type(facet.field());
    this.leaves = leaves;
    this.budget = budget;
  }

  Counts counts() {
    if (!type.isNumeric()) {
      return keywords;
    }
    if (withValue > 0) {
      numbers.put(highest, 0);
      numbers.put(lowest, Math.toIntExact(withValue));
    }
    long[] keys = numbers.keys().toArray();
    Arrays.sort(keys);
    Counts.Builder counts = new Counts.Builder();
    for (long key : keys) {
      counts.add(key, numbers.get(key));
    }
    return counts.build();
  }

  @Override
  public ScoreMode scoreMode() {
    return ScoreMode.COMPLETE_NO_SCORES;
  }

  @Override
  public LeafCollector getLeafCollector(LeafReaderContext leaf) throws IOException {
    if (!type.isNumeric()) {
      return new KeywordCounter(
          DocValues.getSortedSet(leaf.reader(), facet.field()),
          leaves.get(leaf.ord).segment().fewValuesOf(facet.field()));
    }
    SortedNumericDocValues values = DocValues.getSortedNumeric(leaf.reader(), facet.field());
    return facet.grouping() instanceof Grouping.Extremes
        ? new ExtremesFinder(values)
        : new GroupCounter(values);
  }

  private abstract static class Unscored implements LeafCollector {
    @Override
    public void setScorer(Scorable scorer) {}
  }

  private final class GroupCounter extends Unscored {
    private final SortedNumericDocValues values;

    GroupCounter(SortedNumericDocValues values) {
      this.values = values;
    }

    /** A document's values come in order, so those of one group come together. */
    @Override
    public void collect(int doc) throws IOException {
      int count = values.advanceExact(doc) ? values.docValueCount() : 0;
      long previous = 0;
      for (int i = 0; i < count; i++) {
        long key = facet.grouping().keyOf(values.nextValue(), type);
        if ((i == 0 || key != previous) && numbers.addTo(key, 1) == 1) {
          budget.spend(Budget.BYTES_PER_NUMBER, facet.field());
        }
        previous = key;
      }
    }
  }

  private final class ExtremesFinder extends Unscored {
    private final SortedNumericDocValues values;

    ExtremesFinder(SortedNumericDocValues values) {
      this.values = values;
    }

    @Override
    public void collect(int doc) throws IOException {
      if (values.advanceExact(doc)) {
        withValue++;
        for (int i = values.docValueCount(); i > 0; i--) {
          long value = values.nextValue();
          lowest = Math.min(lowest, value);
          highest = Math.max(highest, value);
        }
      }
    }
  }

  private final class KeywordCounter extends Unscored {
    private final SortedSetDocValues ordinals;
    private final @Nullable SortedDocValues single;
    private final List<BytesRef> fewValues;
    private final int[] countByOrdinal;

    KeywordCounter(SortedSetDocValues ordinals, List<BytesRef> fewValues) {
      this.ordinals = ordinals;
      this.single = DocValues.unwrapSingleton(ordinals);
      this.fewValues = fewValues;
      this.countByOrdinal = new int[Math.toIntExact(ordinals.getValueCount())];
    }

    @Override
    public void collect(int doc) throws IOException {
      if (single != null) {
        if (single.advanceExact(doc)) {
          countByOrdinal[single.ordValue()]++;
        }
        return;
      }
      for (int i = ordinals.advanceExact(doc) ? ordinals.docValueCount() : 0; i > 0; i--) {
        countByOrdinal[(int) ordinals.nextOrd()]++;
      }
    }

    @Override
    public void finish() throws IOException {
      Counts.Builder counts = new Counts.Builder();
      for (int ordinal = 0; ordinal < countByOrdinal.length; ordinal++) {
        if (countByOrdinal[ordinal] > 0) {
          BytesRef value =
              fewValues.isEmpty() ? ordinals.lookupOrd(ordinal) : fewValues.get(ordinal);

          counts.add(value.bytes, value.offset, value.length, countByOrdinal[ordinal]);
          budget.check(counts.bytes() - keywords.packed().length, facet.field());
        }
      }
      // Added up leaf by leaf, so that a value costs the budget once however many shards have it.
      int before = keywords.packed().length;
      keywords = before == 0 ? counts.build() : Counts.sum(List.of(keywords, counts.build()));
      budget.spend(keywords.packed().length - before, facet.field());
    }
  }
}
