package io.nut.core.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import io.nut.core.Json;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.Levels;
import io.nut.core.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks rows against a schema and turns them into documents. Thread-safe. */
public final class DocumentParser {
  private static final CharMatcher WORD_BREAKS = CharMatcher.anyOf(" _-");

  private final Schema schema;
  private final Set<String> names = new HashSet<>();
  private final Map<String, String> namesByLooseForm = new HashMap<>();

  public DocumentParser(Schema schema) {
    this.schema = schema;
    names.addAll(schema.id());
    names.addAll(schema.fields().keySet());
    Stream.concat(schema.id().stream(), schema.fields().keySet().stream())
        .forEach(name -> namesByLooseForm.putIfAbsent(looseForm(name), name));
  }

  /** What {@code Book ID}, {@code bookId} and {@code book_id} have in common. */
  public static String looseForm(String name) {
    String words = name.strip().toLowerCase(Locale.ROOT);
    return words.startsWith("_") ? words : WORD_BREAKS.removeFrom(words);
  }

  /**
   * The document has the schema's spelling of each field's name, and each typed value in its plain
   * JSON form. The row is not changed.
   */
  public Document parse(ObjectNode row) {
    ObjectNode json = row.objectNode();
    Map<String, List<Value>> values = new HashMap<>();
    for (Map.Entry<String, JsonNode> property : row.properties()) {
      String name = schemaSpelling(property.getKey(), row, json);
      FieldSpec spec = schema.fields().get(name);
      try {
        json.set(
            name,
            spec == null ? property.getValue() : convert(name, property.getValue(), spec, values));
      } catch (NutException e) {
        throw e.at("field " + Messages.quote(name));
      }
    }
    Levels levels = schema.levels();
    if (levels != null && values.getOrDefault(levels.field(), List.of()).size() > 1) {
      throw NutException.invalidInput(
          "field " + Messages.quote(levels.field()) + " sets the level, so it must hold one value");
    }
    return new Document(DocumentIds.of(json, schema.id()), json, values);
  }

  /** The indexed values of a document as {@link #parse} left it. */
  public Map<String, List<Value>> valuesOfStored(ObjectNode json) {
    Map<String, List<Value>> values = new HashMap<>();
    schema
        .fields()
        .forEach((name, spec) -> {
          if (json.has(name)) {
            convert(name, json.get(name), spec, values);
          }
        });
    return values;
  }

  private String schemaSpelling(String name, ObjectNode row, ObjectNode converted) {
    if (names.contains(name)) {
      return name;
    }
    String spelling = namesByLooseForm.get(looseForm(name));
    return spelling == null || row.has(spelling) || converted.has(spelling) ? name : spelling;
  }

  private static JsonNode convert(
      String name, JsonNode json, FieldSpec spec, Map<String, List<Value>> values) {
    if (!json.isArray()) {
      return convertOne(name, json, spec, values);
    }
    ArrayNode list = Json.MAPPER.createArrayNode();
    json.forEach(element -> list.add(convertOne(name, element, spec, values)));
    return list;
  }

  private static JsonNode convertOne(
      String name, JsonNode json, FieldSpec spec, Map<String, List<Value>> values) {
    FieldValues.Converted value = FieldValues.convert(json, spec);
    if (value == null) {
      return NullNode.getInstance();
    }
    values.computeIfAbsent(name, unused -> new ArrayList<>(1)).add(value.indexed());
    return value.stored();
  }
}
