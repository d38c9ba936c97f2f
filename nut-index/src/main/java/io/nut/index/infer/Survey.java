package io.nut.index.infer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.core.NutException;
import io.nut.core.document.DocumentParser;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Format;
import io.nut.core.schema.Schema;
import io.nut.index.input.RowReader;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** One pass over the input, and the schema that it suggests. */
public final class Survey {
  private static final int MAX_COLUMNS = 1000;
  private static final float TITLE_BOOST = 2;

  private final Map<String, ColumnProfile> columns = new LinkedHashMap<>();
  private final Map<String, ColumnProfile> bySpelling = new HashMap<>();
  private long rows;

  /** Takes the row that {@code source} gave last. */
  public void see(ObjectNode row, RowReader source) {
    rows++;
    for (Map.Entry<String, JsonNode> property : row.properties()) {
      ColumnProfile column = bySpelling.get(property.getKey());
      if (column == null) {
        if (bySpelling.size() == MAX_COLUMNS) {
          throw NutException.invalidInput(
                  "the input has over %,d field names; give a --schema and an --id"
                      .formatted(MAX_COLUMNS))
              .at(source.place());
        }
        column = columnFor(property.getKey(), row);
        bySpelling.put(property.getKey(), column);
      }
      column.see(property.getValue(), source);
    }
  }

  public long rows() {
    return rows;
  }

  /** The column that {@code name} means, in the input's own spelling. */
  public Optional<String> find(String name) {
    return columns.containsKey(name) ? Optional.of(name) : findLoosely(name, columns.keySet());
  }

  /** The one of {@code names} that differs from {@code name} only in case and word breaks. */
  public static Optional<String> findLoosely(String name, Collection<String> names) {
    String loose = DocumentParser.looseForm(name);
    return names.stream()
        .filter(other -> DocumentParser.looseForm(other).equals(loose))
        .findFirst();
  }

  public Set<String> columnNames() {
    return columns.keySet();
  }

  public List<String> possibleIds() {
    return columns.values().stream()
        .filter(column -> column.couldBeId(rows))
        .map(ColumnProfile::name)
        .toList();
  }

  /** Remarks on the choices go to {@code notes}. */
  public Schema inferSchema(List<String> id, Consumer<String> notes) {
    Map<String, FieldSpec> fields = new LinkedHashMap<>();
    for (ColumnProfile column : columns.values()) {
      if (Schema.isFieldName(column.name())) {
        Optional<FieldSpec> spec =
            id.contains(column.name())
                ? inferIdPart(column, id.size() == 1)
                : column.conclude(notes);
        spec.ifPresent(chosen -> fields.put(column.name(), chosen));
      }
    }
    // No file has both kinds of fraction, so beside 1.50 a value such as "2,3" is a list.
    if (fields.values().stream()
        .anyMatch(
            spec -> spec.type() == FieldType.DOUBLE && spec.format() != Format.DECIMAL_COMMA)) {
      fields.replaceAll((name, spec) ->
          spec.format() == Format.DECIMAL_COMMA ? FieldSpec.of(FieldType.KEYWORD) : spec);
    }
    List<ColumnProfile> texts = ofType(FieldType.TEXT, fields);
    if (texts.isEmpty()) {
      // Plain words need somewhere to be looked for.
      ofType(FieldType.KEYWORD, fields).stream()
          .max(Comparator.comparingDouble(ColumnProfile::averageLength))
          .ifPresent(wordiest -> fields.put(wordiest.name(), FieldSpec.of(FieldType.TEXT)));
    } else if (texts.size() > 1) {
      FieldSpec boosted =
          FieldSpec.of(FieldType.TEXT).withBoost(TITLE_BOOST);
      texts.stream()
          .filter(ColumnProfile::isTitle)
          .forEach(title -> fields.put(title.name(), boosted));
    }
    return new Schema(id, fields, null, List.of());
  }

  /** A type that rewrites values could make two ids one. A whole id is a keyword undeclared. */
  private static Optional<FieldSpec> inferIdPart(ColumnProfile column, boolean whole) {
    Optional<FieldSpec> keyword =
        whole ? Optional.empty() : Optional.of(FieldSpec.of(FieldType.KEYWORD));
    return column
        .conclude(note -> {})
        .filter(spec ->
            switch (spec.type()) {
              case TEXT -> true;
              case DATE -> !whole;
              case LONG -> column.hasOnlyPlainIntegers();
              case KEYWORD, DOUBLE, BOOLEAN -> false;
            })
        .or(() -> keyword);
  }

  private List<ColumnProfile> ofType(FieldType type, Map<String, FieldSpec> fields) {
    return columns.values().stream()
        .filter(column ->
            Optional.ofNullable(fields.get(column.name()))
                .filter(spec -> spec.type() == type)
                .isPresent())
        .toList();
  }

  /** Two spellings of a name are one column, unless a row has both. */
  private ColumnProfile columnFor(String name, ObjectNode row) {
    String known =
        findLoosely(name, columns.keySet()).filter(other -> !row.has(other)).orElse(name);
    return columns.computeIfAbsent(known, ColumnProfile::new);
  }
}
