package io.nut.lucene.search;

import io.nut.core.schema.Schema;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The ids of a live segment, which are in no order. They are asked for in document order. */
final class LiveIds {
  private final LeafReader segment;
  private @Nullable BinaryDocValues ids;

  /** Most documents are compared with the same two ids: a cursor's, and the last on the page. */
  private final Map<String, BytesRef> encoded = new HashMap<>();

  LiveIds(LeafReader segment) {
    this.segment = segment;
  }

  String of(int doc) throws IOException {
    return bytesOf(doc).utf8ToString();
  }

  int compare(int doc, String id) throws IOException {
    return bytesOf(doc).compareTo(encoded.computeIfAbsent(id, text -> new BytesRef(text)));
  }

  private BytesRef bytesOf(int doc) throws IOException {
    if (ids == null) {
      ids = DocValues.getBinary(segment, Schema.ID_FIELD);
    }
    return Ids.read(ids, doc);
  }
}
