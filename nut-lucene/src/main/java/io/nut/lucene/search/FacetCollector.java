package io.nut.lucene.search;

import io.nut.core.document.Value;
import io.nut.core.schema.Schema;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;

/** Counts the matches that have each value of one field. A value repeated in a list counts once. */
final class FacetCollector implements Collector {
  private final String field;
  private final boolean numeric;
  private final List<Leaf> leaves;
  private final Map<Value, Long> counts = new HashMap<>();

  FacetCollector(String field, Schema schema, List<Leaf> leaves) {
    this.field = field;
    this.numeric = schema.type(field).isNumeric();
    this.leaves = leaves;
  }

  Map<Value, Long> counts() {
    return counts;
  }

  @Override
  public ScoreMode scoreMode() {
    return ScoreMode.COMPLETE_NO_SCORES;
  }

  @Override
  public LeafCollector getLeafCollector(LeafReaderContext leaf) throws IOException {
    return numeric
        ? new NumberCounter(DocValues.getSortedNumeric(leaf.reader(), field))
        : new KeywordCounter(
            DocValues.getSortedSet(leaf.reader(), field),
            leaves.get(leaf.ord).segment().fewValuesOf(field));
  }

  private final class NumberCounter implements LeafCollector {
    private final SortedNumericDocValues numbers;

    NumberCounter(SortedNumericDocValues numbers) {
      this.numbers = numbers;
    }

    @Override
    public void setScorer(Scorable scorer) {}

    @Override
    public void collect(int doc) throws IOException {
      int values = numbers.advanceExact(doc) ? numbers.docValueCount() : 0;
      long previous = 0;
      for (int i = 0; i < values; i++) {
        long number = numbers.nextValue();
        if (i == 0 || number != previous) {
          counts.merge(new Value.Numeric(number), 1L, Long::sum);
        }
        previous = number;
      }
    }
  }

  private final class KeywordCounter implements LeafCollector {
    private final SortedSetDocValues ordinals;
    private final List<Value> fewValues;
    private final int[] countByOrdinal;

    KeywordCounter(SortedSetDocValues ordinals, List<Value> fewValues) {
      this.ordinals = ordinals;
      this.fewValues = fewValues;
      this.countByOrdinal = new int[Math.toIntExact(ordinals.getValueCount())];
    }

    @Override
    public void setScorer(Scorable scorer) {}

    @Override
    public void collect(int doc) throws IOException {
      int values = ordinals.advanceExact(doc) ? ordinals.docValueCount() : 0;
      for (int i = 0; i < values; i++) {
        countByOrdinal[(int) ordinals.nextOrd()]++;
      }
    }

    @Override
    public void finish() throws IOException {
      for (int ordinal = 0; ordinal < countByOrdinal.length; ordinal++) {
        if (countByOrdinal[ordinal] > 0) {
          Value value =
              fewValues.isEmpty()
                  ? new Value.Text(ordinals.lookupOrd(ordinal).utf8ToString())
                  : fewValues.get(ordinal);
          counts.merge(value, (long) countByOrdinal[ordinal], Long::sum);
        }
      }
    }
  }
}
