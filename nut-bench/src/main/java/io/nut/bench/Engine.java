package io.nut.bench;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Something that answers queries with the first ten documents, which it parses. */
interface Engine extends AutoCloseable {
  /** The corpus's documents. */
  record Entry(
      String id,
      String title,
      String body,
      String source,
      String topic,
      int words,
      String published) {}

  /** {@code total} is exact up to 1,000, or altogether if that was asked for. */
  record Answer(long total, List<Entry> documents, boolean cached) {}

  String name();

  CompletableFuture<Answer> search(BenchQuery query, boolean exactCount);

  @Override
  void close();
}
