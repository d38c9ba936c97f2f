package io.nut.lucene.shard;

import io.nut.core.document.Value;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KeywordField;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.util.BytesRef;

/** How a document is indexed, in a built shard and among the live ones alike. */
final class LuceneFields {
  private LuceneFields() {}

  static List<IndexableField> of(String id, Map<String, List<Value>> values, Schema schema) {
    BytesRef idBytes = new BytesRef(id);
    List<IndexableField> fields = new ArrayList<>();
    fields.add(new StringField(Schema.ID_FIELD, idBytes, Field.Store.NO));
    fields.add(new BinaryDocValuesField(Schema.ID_FIELD, idBytes));
    values.forEach((name, list) -> list.forEach(value -> fields.add(field(name, value, schema))));
    return fields;
  }

  private static IndexableField field(String name, Value value, Schema schema) {
    return switch (value) {
      case Value.Numeric(long bits) -> new LongField(name, bits, Field.Store.NO);
      case Value.Text(String text) ->
          schema.type(name) == FieldType.TEXT
              ? new TextField(name, text, Field.Store.NO)
              : new KeywordField(name, text, Field.Store.NO);
    };
  }
}
