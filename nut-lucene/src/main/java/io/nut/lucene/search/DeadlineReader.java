package io.nut.lucene.search;

import java.io.IOException;
import org.apache.lucene.index.ExitableDirectoryReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.index.Terms;
import org.jspecify.annotations.Nullable;

/**
 * Stops a pattern's walk through a shard's terms at a deadline. Lucene's own exitable reader also
 * wraps doc values and points, which slows every sort and filter.
 */
final class DeadlineReader extends FilterLeafReader {
  private final QueryTimeout deadline;

  DeadlineReader(LeafReader shard, QueryTimeout deadline) {
    super(shard);
    this.deadline = deadline;
  }

  @Override
  public @Nullable Terms terms(String field) throws IOException {
    Terms terms = in.terms(field);
    return terms == null ? null : new ExitableDirectoryReader.ExitableTerms(terms, deadline);
  }

  @Override
  public @Nullable CacheHelper getCoreCacheHelper() {
    return null;
  }

  @Override
  public @Nullable CacheHelper getReaderCacheHelper() {
    return null;
  }
}
