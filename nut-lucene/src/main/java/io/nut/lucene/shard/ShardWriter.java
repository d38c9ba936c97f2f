package io.nut.lucene.shard;

import com.google.common.base.Preconditions;
import io.nut.core.document.Value;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Schema;
import io.nut.lucene.analysis.Analyzers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KeywordField;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.util.BytesRef;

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
    BytesRef idBytes = new BytesRef(id);
    List<IndexableField> fields = new ArrayList<>();
    fields.add(new StringField(Schema.ID_FIELD, idBytes, Field.Store.NO));
    fields.add(new BinaryDocValuesField(Schema.ID_FIELD, idBytes));
    values.forEach((name, list) -> list.forEach(value -> fields.add(field(name, value))));
    writer.addDocument(fields);
  }

  public void finish() throws IOException {
    Segments.finish(writer);
  }

  private IndexableField field(String name, Value value) {
    return switch (value) {
      case Value.Numeric(long bits) -> new LongField(name, bits, Field.Store.NO);
      case Value.Text(String text) ->
          schema.type(name) == FieldType.TEXT
              ? new TextField(name, text, Field.Store.NO)
              : new KeywordField(name, text, Field.Store.NO);
    };
  }

  @Override
  public void close() throws IOException {
    Segments.close(writer);
    analyzer.close();
  }
}
