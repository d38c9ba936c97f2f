package io.nut.core.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import io.nut.core.Json;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.YamlFile;
import io.nut.core.document.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An index's fields.
 *
 * @param id the fields whose values make a document's id. With none, a build uses a field named
 *     {@code id} if the input has one, and otherwise derives ids from content.
 * @param fields the indexed fields, in the order given; others are only stored
 */
public record Schema(List<String> id, Map<String, FieldSpec> fields, @Nullable Levels levels) {
  /** The indexed field that holds the id. No user's field can have this name. */
  public static final String ID_FIELD = "\0id";

  /** The field that holds the id where the schema names none. */
  public static final String DEFAULT_ID = "id";

  private static final FieldSpec ID_SPEC = FieldSpec.of(FieldType.KEYWORD);

  public Schema {
    id = id == null ? List.of() : id.stream().map(Schema::checkName).toList();
    if (fields == null) {
      throw NutException.invalidInput("a schema needs 'fields', as in fields: {title: text}");
    }
    fields.forEach((name, spec) -> {
      checkName(name);
      if (spec == null) {
        throw NutException.invalidInput("field " + Messages.quote(name) + " needs a type");
      }
    });
    fields = ImmutableMap.copyOf(fields);
    if (levels != null) {
      FieldSpec spec = fields.get(levels.field());
      if (spec == null) {
        throw NutException.invalidInput(
            "levels: " + Messages.unknown("field", levels.field(), fields.keySet()));
      }
      levels.check(spec.type());
    }
  }

  public static Schema read(Path file) {
    return YamlFile.read(file, Schema.class);
  }

  public Schema withId(List<String> fieldNames) {
    return new Schema(fieldNames, fields, levels);
  }

  /**
   * The indexed field that a search means by {@code name}. Unless it is declared with a type of its
   * own, the id answers to the name of its field and to {@code _id}.
   */
  public String resolve(String name) {
    if (fields.containsKey(name)) {
      return name;
    }
    if (name.equals("_id") || (id.isEmpty() ? List.of(DEFAULT_ID) : id).equals(List.of(name))) {
      return ID_FIELD;
    }
    throw NutException.invalidRequest(
        Messages.unknown("field", name, fields.keySet())
            + " (only the schema's fields are indexed)");
  }

  /** The spec of a field that {@link #resolve} gave. */
  public FieldSpec spec(String field) {
    FieldSpec spec = field.equals(ID_FIELD) ? ID_SPEC : fields.get(field);
    if (spec == null) {
      throw NutException.invalidRequest(Messages.unknown("field", field, fields.keySet()));
    }
    return spec;
  }

  public FieldType type(String field) {
    return spec(field).type();
  }

  public List<String> textFields() {
    return fields.keySet().stream().filter(name -> type(name) == FieldType.TEXT).toList();
  }

  public static boolean isFieldName(String name) {
    return !name.isBlank() && CharMatcher.javaIsoControl().matchesNoneOf(name);
  }

  /** The lowest indexed value of each level but the last, given the highest value of all. */
  public List<Long> levelBounds(long newest) {
    return levels == null ? List.of() : levels.bounds(type(levels.field()), newest);
  }

  /** The level, from 1, of a document with these values. */
  public int levelOf(Map<String, List<Value>> values, List<Long> bounds) {
    List<Value> value = levels == null ? null : values.get(levels.field());
    long bits = value == null ? 0 : ((Value.Numeric) value.get(0)).bits();
    int level = 1;
    while (level <= bounds.size() && (value == null || bits < bounds.get(level - 1))) {
      level++;
    }
    return level;
  }

  /** The schema as a person would write it; {@link #read} reads it back. */
  public String toYaml() {
    StringBuilder yaml = new StringBuilder();
    if (!id.isEmpty()) {
      yaml.append("id: ").append(id.size() == 1 ? scalar(id.get(0)) : list(id)).append('\n');
    }
    yaml.append(fields.isEmpty() ? "fields: {}\n" : "fields:\n");
    fields.forEach(
        (name, spec) -> yaml.append("  %s: %s\n".formatted(scalar(name), spec.toYaml())));
    if (levels != null) {
      yaml.append(
          "levels: {field: %s, ages: %s}\n".formatted(scalar(levels.field()), levels.ages()));
    }
    return yaml.toString();
  }

  private static String list(List<String> names) {
    return names.stream().map(Schema::scalar).toList().toString();
  }

  private static String scalar(String name) {
    return name.matches("(?i)(?!null$)[\\p{L}_][\\p{L}\\d_.-]*")
        ? name
        : new String(Json.write(name), UTF_8);
  }

  private static String checkName(@Nullable String name) {
    if (name == null || !isFieldName(name)) {
      throw NutException.invalidInput(
          Messages.quote(String.valueOf(name))
              + " is no field name: it is blank or holds a control character");
    }
    return name;
  }
}
