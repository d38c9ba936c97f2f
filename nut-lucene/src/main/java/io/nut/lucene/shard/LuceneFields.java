package io.nut.lucene.shard;

import io.nut.core.document.Value;
import io.nut.core.schema.Companion;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Schema;
import io.nut.lucene.analysis.Analyzers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KeywordField;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.SortedSetDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.util.BytesRef;

/** How a document is indexed, in a built shard and among the live ones alike. */
final class LuceneFields {
  /** Longer values sort by their start, and then by id. */
  private static final int SORTED_CHARACTERS = 256;

  private LuceneFields() {}

  static List<IndexableField> of(String id, Map<String, List<Value>> values, Schema schema) {
    BytesRef idBytes = new BytesRef(id);
    List<IndexableField> fields = new ArrayList<>();
    fields.add(new StringField(Schema.ID_FIELD, idBytes, Field.Store.NO));
    fields.add(new BinaryDocValuesField(Schema.ID_FIELD, idBytes));
    values.forEach((name, list) -> {
      FieldSpec spec = schema.spec(name);
      for (Value value : list) {
        switch (value) {
          case Value.Numeric(long bits) -> fields.add(new LongField(name, bits, Field.Store.NO));
          case Value.Text(String text) -> addText(name, text, spec, fields);
        }
      }
    });
    return fields;
  }

  private static void addText(
      String name, String text, FieldSpec spec, List<IndexableField> fields) {
    fields.add(
        spec.type() == FieldType.TEXT
            ? new TextField(name, text, Field.Store.NO)
            : new KeywordField(name, text, Field.Store.NO));
    if (Companion.KEYWORD.existsFor(spec)) {
      fields.add(new KeywordField(Companion.KEYWORD.of(name), text, Field.Store.NO));
    }
    if (Companion.SORT.existsFor(spec)) {
      String start =
          text.strip()
              .codePoints()
              .limit(SORTED_CHARACTERS)
              .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
              .toString();
      fields.add(new SortedSetDocValuesField(Companion.SORT.of(name), Analyzers.fold(start)));
    }
    if (Companion.WORDS.existsFor(spec)) {
      fields.add(new TextField(Companion.WORDS.of(name), text, Field.Store.NO));
    }
  }
}
