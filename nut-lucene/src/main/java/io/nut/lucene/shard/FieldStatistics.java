package io.nut.lucene.shard;

/**
 * A field's totals, as BM25 needs them.
 *
 * @param documents how many documents have a term in the field
 * @param terms the number of terms, counting repeats
 * @param postings the number of pairs of a document and a term in it
 */
public record FieldStatistics(long documents, long terms, long postings) {
  public FieldStatistics plus(FieldStatistics other) {
    return new FieldStatistics(
        documents + other.documents, terms + other.terms, postings + other.postings);
  }
}
