package io.nut.core.document;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.core.Json;
import io.nut.core.Limits;
import io.nut.core.NutException;
import java.util.List;
import java.util.Map;

/**
 * A checked document.
 *
 * @param json what is stored and returned
 * @param values the values of each indexed field that has any
 */
public record Document(String id, ObjectNode json, Map<String, List<Value>> values) {
  /** The JSON as it is stored. */
  public byte[] toBytes() {
    byte[] bytes = Json.write(json);
    if (bytes.length > Limits.DOCUMENT_BYTES) {
      throw NutException.invalidInput(
          "the document is %,d bytes long and the limit is %,d"
              .formatted(bytes.length, Limits.DOCUMENT_BYTES));
    }
    return bytes;
  }
}
