package io.nut.core.document;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.nut.core.Json;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.schema.Schema;
import java.io.UncheckedIOException;
import java.util.List;

/** Makes a document's id from its id fields, or from its content if the schema names none. */
public final class DocumentIds {
  private static final int DERIVED_ID_DIGITS = 24;
  private static final ObjectWriter KEYS_SORTED =
      Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

  private DocumentIds() {}

  static String of(ObjectNode json, List<String> idFields) {
    return check(
        switch (idFields.size()) {
          case 0 ->
              json.hasNonNull(Schema.DEFAULT_ID) ? part(json, Schema.DEFAULT_ID) : derive(json);
          case 1 -> part(json, idFields.get(0));
          default ->
              idFields.stream().map(field -> escape(part(json, field))).collect(joining("|"));
        });
  }

  /** Refuses what cannot be an id. */
  public static String check(String id) {
    FieldValues.checkLength("the id", id, Limits.ID_BYTES);
    if (id.isBlank()) {
      throw NutException.invalidInput("the id is blank");
    }
    if (id.indexOf('\0') >= 0) {
      throw NutException.invalidInput("the id holds a zero character");
    }
    return id;
  }

  private static String part(ObjectNode json, String field) {
    JsonNode value = DottedNames.find(json, field);
    if (value.isMissingNode()
        || value.isNull()
        || (value.isTextual() && value.asText().isBlank())) {
      throw NutException.invalidInput(
          "the id field "
              + Messages.quote(field)
              + " has no value; every row needs one, so choose another --id if rows may lack it");
    }
    if (value.isContainerNode()) {
      throw NutException.invalidInput(
          "the id field " + Messages.quote(field) + " must hold one string or number");
    }
    // 7, 7.0 and "7" are one id. A huge exponent is left as it is, not written out.
    return value.isBigDecimal() && Math.abs((long) value.decimalValue().scale()) <= Limits.ID_BYTES
        ? value.decimalValue().stripTrailingZeros().toPlainString()
        : value.asText();
  }

  private static String escape(String part) {
    return part.replace("\\", "\\\\").replace("|", "\\|");
  }

  private static String derive(ObjectNode json) {
    try {
      HashCode hash = Hashing.sha256().hashBytes(KEYS_SORTED.writeValueAsBytes(json));
      return hash.toString().substring(0, DERIVED_ID_DIGITS);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
