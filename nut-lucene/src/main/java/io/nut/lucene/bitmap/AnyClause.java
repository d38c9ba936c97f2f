package io.nut.lucene.bitmap;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/** The documents that match any of some clauses. */
final class AnyClause implements Clause {
  private final Clause[] clauses;
  private final FixedBitSet[] matches;
  private final boolean required;
  private int base;

  /** One that is not {@code required} only adds to the scores of what else matches. */
  AnyClause(List<Clause> clauses, boolean required) {
    this.clauses = clauses.toArray(Clause[]::new);
    this.matches = new FixedBitSet[clauses.size()];
    this.required = required;
    Arrays.setAll(matches, i -> Window.newSet());
  }

  @Override
  public long cost() {
    long documents = required ? 0 : Integer.MAX_VALUE;
    for (Clause clause : clauses) {
      documents += clause.cost();
    }
    return documents;
  }

  @Override
  public void open(int segment) throws IOException {
    for (Clause clause : clauses) {
      clause.open(segment);
    }
  }

  @Override
  public void narrow(int base, FixedBitSet docs) throws IOException {
    this.base = base;
    for (int i = 0; i < clauses.length; i++) {
      Window.copy(docs, matches[i]);
      clauses[i].narrow(base, matches[i]);
      clauses[i].confirm(base, matches[i]);
    }
    if (required) {
      docs.clear();
      for (FixedBitSet some : matches) {
        docs.or(some);
      }
    }
  }

  @Override
  public void bound(FixedBitSet docs, Ranker ranker) throws IOException {
    for (int i = 0; i < clauses.length; i++) {
      matches[i].and(docs);
      clauses[i].bound(matches[i], ranker);
    }
  }

  @Override
  public float score(int doc) throws IOException {
    double sum = 0;
    for (int i = 0; i < clauses.length; i++) {
      if (matches[i].get(doc - base)) {
        sum += clauses[i].score(doc);
      }
    }
    return (float) sum;
  }
}
