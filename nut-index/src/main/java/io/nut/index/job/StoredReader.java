package io.nut.index.job;

import com.google.common.io.Closer;
import io.nut.core.document.DocumentParser;
import io.nut.core.log.Change;
import io.nut.core.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads documents that Nut has stored before. They have their ids, and are taken as they are. */
public final class StoredReader implements PartReader {
  private final Schema schema;
  private final DocumentParser parser;
  private final Supplier<Stream<Change>> source;
  private final DoubleSupplier progress;
  private final Closer resources = Closer.create();
  private @Nullable Iterator<Change> changes;

  /**
   * {@code source} is opened at the first read, so that {@code under} is closed even if that fails.
   */
  public StoredReader(
      Schema schema, Supplier<Stream<Change>> source, DoubleSupplier progress, Closeable under) {
    this.schema = schema;
    this.parser = new DocumentParser(schema);
    this.source = source;
    this.progress = progress;
    resources.register(under);
  }

  @Override
  public @Nullable Entry next() {
    if (changes == null) {
      Stream<Change> stream = source.get();
      resources.register(stream::close);
      changes = stream.iterator();
    }
    if (!changes.hasNext()) {
      return null;
    }
    Change change = changes.next();
    boolean placed = schema.levels() != null && !change.isDelete();
    return Entry.of(
        change,
        placed
            ? parser.valuesOfStored(DocumentParser.readStored(change.json(), () -> {}), () -> {})
            : Map.of(),
        schema);
  }

  @Override
  public double progress() {
    return progress.getAsDouble();
  }

  @Override
  public void close() throws IOException {
    resources.close();
  }
}
