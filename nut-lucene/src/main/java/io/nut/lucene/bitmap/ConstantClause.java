package io.nut.lucene.bitmap;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.util.FixedBitSet;

/** Gives every match of a clause one score. */
record ConstantClause(Clause inner, float constant) implements Clause {
  @Override
  public long cost() {
    return inner.cost();
  }

  @Override
  public void open(int segment) throws IOException {
    inner.open(segment);
  }

  @Override
  public void narrow(int base, FixedBitSet docs) throws IOException {
    inner.narrow(base, docs);
  }

  @Override
  public void confirm(int base, FixedBitSet docs) throws IOException {
    inner.confirm(base, docs);
  }

  @Override
  public void bound(FixedBitSet docs, Ranker ranker) {
    Arrays.fill(ranker.addPart(docs), constant);
  }

  @Override
  public float score(int doc) {
    return constant;
  }
}
