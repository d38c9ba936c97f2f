package io.nut.core.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.nut.core.Json;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.Levels;
import io.nut.core.schema.Schema;
import java.io.IOException;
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
  private final List<String> dottedFields;

  public DocumentParser(Schema schema) {
    this.schema = schema;
    this.dottedFields =
        schema.fields().keySet().stream().filter(name -> name.contains(".")).toList();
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
   * JSON form. Nested values and joined lists stay as they were given. The row is not changed.
   */
  public Document parse(ObjectNode row) {
    ObjectNode json = row.objectNode();
    Map<String, List<Value>> values = new HashMap<>();
    for (Map.Entry<String, JsonNode> property : row.properties()) {
      String name = schemaSpelling(property.getKey(), row, json);
      FieldSpec spec = schema.fields().get(name);
      json.set(
          name,
          spec == null ? property.getValue() : convert(name, property.getValue(), spec, values));
    }
    for (String name : dottedFields) {
      if (!json.has(name)) {
        convert(name, DottedNames.find(json, name), schema.spec(name), values);
      }
    }
    return new Document(DocumentIds.of(json, schema.id()), json, values);
  }

  /**
   * As {@link #parse}, for a row whose id is given apart. The row may leave it out, but not
   * contradict it.
   */
  public Document parse(String id, ObjectNode row) {
    DocumentIds.check(id);
    ObjectNode named = row;
    if (schema.id().size() == 1 && isAbsent(find(row, schema.id().get(0)))) {
      String field = schema.id().get(0);
      named = row.objectNode().put(field, id).<ObjectNode>setAll(row).put(field, id);
    }
    Document document = parse(named);
    boolean derived = schema.id().isEmpty() && !row.hasNonNull(Schema.DEFAULT_ID);
    if (!derived && !document.id().equals(id)) {
      throw NutException.invalidInput(
          "the document's own id is %s, not %s"
              .formatted(Messages.quote(document.id()), Messages.quote(id)));
    }
    return new Document(id, document.json(), document.values());
  }

  /**
   * A stored document as a tree. One that cannot be read counts as empty, and {@code misfit} is
   * told.
   */
  public static ObjectNode readStored(byte[] json, Runnable misfit) {
    try {
      return Json.MAPPER.readValue(json, ObjectNode.class);
    } catch (IOException | NumberFormatException e) {
      misfit.run();
      return Json.MAPPER.createObjectNode();
    }
  }

  /**
   * The indexed values of a stored document. It may have been written under another schema, so this
   * never fails: a field that does not fit is left out, and {@code misfit} is told.
   */
  public Map<String, List<Value>> valuesOfStored(ObjectNode json, Runnable misfit) {
    Map<String, List<Value>> values = new HashMap<>();
    schema
        .fields()
        .forEach((name, spec) -> {
          try {
            convert(name, find(json, name), spec, values);
          } catch (NutException e) {
            values.remove(name);
            misfit.run();
          }
        });
    return values;
  }

  /** A field's value, under the schema's spelling of its name or else a loose one. */
  public JsonNode find(JsonNode json, String name) {
    JsonNode exact = DottedNames.find(json, name);
    if (exact.isMissingNode()) {
      for (Map.Entry<String, JsonNode> property : json.properties()) {
        if (!names.contains(property.getKey())
            && name.equals(namesByLooseForm.get(looseForm(property.getKey())))) {
          return property.getValue();
        }
      }
    }
    return exact;
  }

  private static boolean isAbsent(JsonNode value) {
    return value.isMissingNode() || value.isNull();
  }

  private String schemaSpelling(String name, ObjectNode row, ObjectNode converted) {
    if (names.contains(name)) {
      return name;
    }
    String spelling = namesByLooseForm.get(looseForm(name));
    return spelling == null || row.has(spelling) || converted.has(spelling) ? name : spelling;
  }

  /** Adds a field's indexed values, and returns what to store for it. */
  private JsonNode convert(
      String name, JsonNode json, FieldSpec spec, Map<String, List<Value>> values) {
    if (isAbsent(json)) {
      return json;
    }
    try {
      List<Value> found = new ArrayList<>(1);
      JsonNode stored;
      if (json.isArray()) {
        ArrayNode list = Json.MAPPER.createArrayNode();
        json.forEach(element -> list.add(convertElement(element, spec, found)));
        stored = list;
      } else {
        stored = convertElement(json, spec, found);
      }
      if (found.size() > 1) {
        checkList(name, found.size(), values);
      }
      if (!found.isEmpty()) {
        values.put(name, found);
      }
      return stored;
    } catch (NutException e) {
      throw e.at("field " + Messages.quote(name));
    }
  }

  private void checkList(String name, int size, Map<String, List<Value>> others) {
    Levels levels = schema.levels();
    if (levels != null && levels.field().equals(name)) {
      throw NutException.invalidInput("it sets the level, so it must hold one value");
    }
    checkCount(
        size + others.values().stream().filter(list -> list.size() > 1).mapToInt(List::size).sum());
  }

  private static JsonNode convertElement(JsonNode json, FieldSpec spec, List<Value> found) {
    if (spec.split() == null || !json.isTextual()) {
      return convertOne(json, spec, found);
    }
    for (String part :
        Splitter.on(spec.split()).trimResults().omitEmptyStrings().split(json.asText())) {
      var unused = convertOne(TextNode.valueOf(part), spec, found);
    }
    return json;
  }

  private static JsonNode convertOne(JsonNode json, FieldSpec spec, List<Value> found) {
    FieldValues.Converted value = FieldValues.convert(json, spec);
    if (value == null) {
      return NullNode.getInstance();
    }
    found.add(value.indexed());
    checkCount(found.size());
    return value.stored();
  }

  private static void checkCount(int listed) {
    if (listed > Limits.DOCUMENT_VALUES) {
      throw NutException.invalidInput(
          "the document's lists have over %,d values, which is the limit"
              .formatted(Limits.DOCUMENT_VALUES));
    }
  }
}
