package io.nut.core.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.core.Json;
import io.nut.core.Limits;
import io.nut.core.NutException;
import java.io.IOException;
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
    // Only a long document can hold a number or a name that is too long to be read back.
    if (bytes.length >= StreamReadConstraints.DEFAULT_MAX_NUM_LEN) {
      try (JsonParser reread = Json.MAPPER.createParser(bytes)) {
        reread.nextToken();
        reread.skipChildren();
      } catch (IOException e) {
        throw NutException.invalidInput("the document has a number or a name that is too long");
      }
    }
    return bytes;
  }
}
