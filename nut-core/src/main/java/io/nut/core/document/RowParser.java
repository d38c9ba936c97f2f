package io.nut.core.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.nut.core.Json;
import io.nut.core.Limits;
import io.nut.core.NutException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON value as a tree. A few megabytes of tiny values would take hundreds as nodes, so
 * it stops at a number of values.
 */
public final class RowParser extends JsonParserDelegate {
  private static final ObjectReader TREES =
      Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);

  private int values;

  private RowParser(JsonParser json) {
    super(json);
  }

  /** Reads from the parser's current token, or else its next. */
  public static JsonNode readTree(JsonParser json) throws IOException {
    JsonNode tree = TREES.readTree(new RowParser(json));
    return tree == null ? MissingNode.getInstance() : tree;
  }

  @Override
  public @Nullable JsonToken nextToken() throws IOException {
    JsonToken token = delegate.nextToken();
    if (token != null
        && (token.isScalarValue() || token.isStructStart())
        && ++values > Limits.DOCUMENT_VALUES) {
      throw NutException.invalidInput(
          "the document has over %,d values, which is the limit".formatted(Limits.DOCUMENT_VALUES));
    }
    return token;
  }
}
