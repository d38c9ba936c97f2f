package io.nut.lucene.shard;

import com.google.common.base.Preconditions;
import io.nut.core.document.Value;
import io.nut.core.schema.Schema;
import io.nut.lucene.analysis.Analyzers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;

/**
 * Writes one shard. Documents must come in id order: Lucene breaks ties by document number, and
 * that order makes it break them by id.
 */
public final class ShardWriter implements Closeable {
  private final Schema schema;
  private final Analyzer analyzer;
  private final IndexWriter writer;
  private String lastId = "";

  public ShardWriter(Path folder, Schema schema, double bufferMegabytes) throws IOException {
    this.schema = schema;
    this.analyzer = Analyzers.forIndexing(schema);
    this.writer =
        Segments.newWriter(
            folder, new IndexWriterConfig(analyzer).setRAMBufferSizeMB(bufferMegabytes));
  }

  public void add(String id, Map<String, List<Value>> values) throws IOException {
    Preconditions.checkArgument(Value.Text.compare(lastId, id) < 0, "%s came after %s", id, lastId);
    lastId = id;
    writer.addDocument(LuceneFields.of(id, values, schema));
  }

  public void finish() throws IOException {
    Segments.finish(writer);
  }

  @Override
  public void close() throws IOException {
    Segments.close(writer);
    analyzer.close();
  }
}
