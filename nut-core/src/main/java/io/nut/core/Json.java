package io.nut.core;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.UncheckedIOException;

/** JSON as Nut reads and writes it: snake_case names, and numbers kept digit for digit. */
public final class Json {
  /** Skips unknown keys, so that a release can read what a later one added to a stored record. */
  public static final JsonMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .build();

  private Json() {}

  public static byte[] write(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads what Nut itself wrote. */
  public static <T> T read(byte[] json, Class<T> type) {
    try {
      return MAPPER.readValue(json, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a stored record, after checking that its {@code format} key is at most the one given. */
  public static <T> T readVersioned(byte[] json, Class<T> type, int format) {
    JsonNode tree = read(json, JsonNode.class);
    int found = tree.path("format").asInt();
    if (found < 1 || found > format) {
      throw new NutException(
          ErrorCode.UNAVAILABLE,
          "the stored %s has format %d and this release reads formats 1 to %d; upgrade Nut"
              .formatted(type.getSimpleName(), found, format));
    }
    return MAPPER.convertValue(tree, type);
  }

  /** Writes a stored record with a {@code format} key in front. */
  public static byte[] writeVersioned(Object value, int format) {
    ObjectNode fields = MAPPER.valueToTree(value);
    return write(MAPPER.createObjectNode().put("format", format).setAll(fields));
  }
}
