package io.nut.lucene.bitmap;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/** The documents that match some clauses and none of some others. With no clause, every one. */
final class AllClause implements Clause {
  private final List<Clause> scoring;
  private final List<Clause> required = new ArrayList<>();
  private final List<Clause> excluded;
  private final long documents;
  private final FixedBitSet unwanted;

  AllClause(List<Clause> scoring, List<Clause> filters, List<Clause> excluded, long documents) {
    this.scoring = scoring;
    this.excluded = excluded;
    this.documents = documents;
    this.unwanted = excluded.isEmpty() ? new FixedBitSet(0) : Window.newSet();
    required.addAll(filters);
    required.addAll(scoring);
  }

  @Override
  public long cost() {
    long fewest = documents;
    for (Clause clause : required) {
      fewest = Math.min(fewest, clause.cost());
    }
    return fewest;
  }

  @Override
  public void open(int segment) throws IOException {
    for (Clause clause : required) {
      clause.open(segment);
    }
    for (Clause clause : excluded) {
      clause.open(segment);
    }
  }

  @Override
  public void narrow(int base, FixedBitSet docs) throws IOException {
    for (Clause clause : required) {
      clause.narrow(base, docs);
    }
    for (Clause clause : excluded) {
      Window.copy(docs, unwanted);
      clause.narrow(base, unwanted);
      clause.confirm(base, unwanted);
      docs.andNot(unwanted);
    }
  }

  @Override
  public void confirm(int base, FixedBitSet docs) throws IOException {
    for (Clause clause : required) {
      clause.confirm(base, docs);
    }
  }

  @Override
  public void bound(FixedBitSet docs, Ranker ranker) throws IOException {
    for (Clause clause : scoring) {
      clause.bound(docs, ranker);
    }
  }

  /** Added up as Lucene does it: in a double, rounded at each operator. */
  @Override
  public float score(int doc) throws IOException {
    double sum = 0;
    for (Clause clause : scoring) {
      sum += clause.score(doc);
    }
    return (float) sum;
  }
}
