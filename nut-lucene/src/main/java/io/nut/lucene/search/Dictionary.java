package io.nut.lucene.search;

import io.nut.lucene.shard.FieldStatistics;
import io.nut.lucene.shard.Manifest;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;

/** A generation's statistics, and its terms over all shards. Thread-safe. */
final class Dictionary {
  /** What is not in the generation counts as seen once. */
  private static final FieldStatistics UNSEEN = new FieldStatistics(1, 1, 1);

  private final DirectoryReader reader;
  private final Manifest manifest;

  Dictionary(Path folder, Manifest manifest) throws IOException {
    this.reader = open(folder);
    this.manifest = manifest;
  }

  /** An {@link MMapDirectory} holds nothing of its own, so only the reader needs closing. */
  static DirectoryReader open(Path folder) throws IOException {
    return DirectoryReader.open(new MMapDirectory(folder, NoLockFactory.INSTANCE));
  }

  DirectoryReader reader() {
    return reader;
  }

  long documentFrequency(Term term) throws IOException {
    return Math.max(1, reader.totalTermFreq(term));
  }

  CollectionStatistics statisticsOf(String field) {
    return statisticsOf(field, manifest);
  }

  static CollectionStatistics statisticsOf(String field, Manifest manifest) {
    FieldStatistics totals = manifest.statistics().getOrDefault(field, UNSEEN);
    long documents = Math.max(1, manifest.generation().documents());
    return new CollectionStatistics(
        field, documents, totals.documents(), totals.terms(), totals.postings());
  }
}
