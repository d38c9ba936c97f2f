package io.nut.core.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import io.nut.core.Json;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.FieldType;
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
    return new Document(DocumentIds.of(json, schema.id()), json, values);
  }

  /**
   * As {@link #parse}, for a row whose id is given apart. The row may leave it out, but not
   * contradict it.
   */
  public Document parse(String id, ObjectNode row) {
    DocumentIds.check(id);
    ObjectNode named = row;
    if (schema.id().size() == 1 && !find(row, schema.id().get(0)).isValueNode()) {
      named = row.objectNode().put(schema.id().get(0), id).setAll(row);
    } else if (schema.id().size() == 1 && find(row, schema.id().get(0)).isNull()) {
      named = row.deepCopy().put(schema.id().get(0), id);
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
   * The indexed values of a stored document. It may have been written under another schema, so this
   * never fails: a field that does not fit is left out, and {@code misfit} is told.
   */
  public Map<String, List<Value>> valuesOfStored(ObjectNode json, Runnable misfit) {
    Map<String, List<Value>> values = new HashMap<>();
    schema
        .fields()
        .forEach((name, spec) -> {
          JsonNode value = find(json, name);
          try {
            if (!value.isMissingNode()) {
              convert(name, value, spec, values);
            }
          } catch (NutException e) {
            values.remove(name);
            misfit.run();
          }
        });
    return values;
  }

  /** A field's value, under the schema's spelling of its name or else a loose one. */
  private JsonNode find(ObjectNode json, String name) {
    JsonNode exact = json.path(name);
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

  private String schemaSpelling(String name, ObjectNode row, ObjectNode converted) {
    if (names.contains(name)) {
      return name;
    }
    String spelling = namesByLooseForm.get(looseForm(name));
    return spelling == null || row.has(spelling) || converted.has(spelling) ? name : spelling;
  }

  private JsonNode convert(
      String name, JsonNode json, FieldSpec spec, Map<String, List<Value>> values) {
    if (!json.isArray()) {
      return convertOne(name, json, spec, values);
    }
    ArrayNode list = Json.MAPPER.createArrayNode();
    if (spec.type() == FieldType.TEXT && json.size() > Limits.TEXT_VALUES) {
      throw NutException.invalidInput(
          "the list has %,d values and the limit is %,d"
              .formatted(json.size(), Limits.TEXT_VALUES));
    }
    json.forEach(element -> list.add(convertOne(name, element, spec, values)));
    Levels levels = schema.levels();
    if (levels != null
        && levels.field().equals(name)
        && values.getOrDefault(name, List.of()).size() > 1) {
      throw NutException.invalidInput("it sets the level, so it must hold one value");
    }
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
