package io.nut.index.infer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.nut.core.NutException;
import io.nut.core.document.DocumentParser;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Format;
import io.nut.core.schema.Schema;
import io.nut.index.infer.ColumnProfile.Choice;
import io.nut.index.input.RowReader;
import java.util.ArrayList;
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

  /** An object with more names than this is a map, whose keys are data. */
  private static final int MAX_NESTED_NAMES = 100;

  private static final float TITLE_BOOST = 2;

  private final Map<String, ColumnProfile> columns = new LinkedHashMap<>();
  private final Map<String, ColumnProfile> bySpelling = new HashMap<>();

  /** What lies within each of the rows' own fields, by dotted name. */
  private final Map<ColumnProfile, Map<String, ColumnProfile>> nested = new HashMap<>();

  private int nestedColumns;
  private long rows;

  /** A schema, and for each of its fields why it is so. */
  public record Inferred(Schema schema, Map<String, String> reasons) {}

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
      column.see(property.getValue(), false, source);
      if (property.getValue().isContainerNode()) {
        seeWithin(
            property.getKey(),
            property.getValue(),
            false,
            nested.computeIfAbsent(column, unused -> new LinkedHashMap<>()),
            source);
      }
    }
  }

  private void seeWithin(
      String path,
      JsonNode json,
      boolean inList,
      Map<String, ColumnProfile> within,
      RowReader source) {
    if (json.isArray()) {
      json.forEach(element -> seeWithin(path, element, true, within, source));
    }
    for (Map.Entry<String, JsonNode> property : json.properties()) {
      String name = path + "." + property.getKey();
      if (!within.containsKey(name)
          && within.size() <= MAX_NESTED_NAMES
          && nestedColumns++ < MAX_COLUMNS) {
        within.put(name, new ColumnProfile(name));
      }
      ColumnProfile column = within.get(name);
      if (column != null) {
        column.see(property.getValue(), inList, source);
        seeWithin(name, property.getValue(), inList, within, source);
      }
    }
  }

  public long rows() {
    return rows;
  }

  /** The column that {@code name} means, in the input's own spelling. */
  public Optional<String> find(String name) {
    Set<String> names = columnNames();
    return names.contains(name) ? Optional.of(name) : findLoosely(name, names);
  }

  /** The one of {@code names} that differs from {@code name} only in case and word breaks. */
  public static Optional<String> findLoosely(String name, Collection<String> names) {
    String loose = DocumentParser.looseForm(name);
    return names.stream()
        .filter(other -> DocumentParser.looseForm(other).equals(loose))
        .findFirst();
  }

  public Set<String> columnNames() {
    return ImmutableSet.copyOf(Lists.transform(allColumns(note -> {}), ColumnProfile::name));
  }

  public List<String> possibleIds() {
    return allColumns(note -> {}).stream()
        .filter(column -> column.couldBeId(rows))
        .map(ColumnProfile::name)
        .toList();
  }

  /** Remarks on the choices go to {@code notes}. */
  public Inferred inferSchema(List<String> id, Consumer<String> notes) {
    Map<ColumnProfile, Choice> chosen = new LinkedHashMap<>();
    for (ColumnProfile column : allColumns(notes)) {
      if (Schema.isFieldName(column.name())) {
        (id.contains(column.name()) ? inferIdPart(column, id.size() == 1) : column.conclude(notes))
            .ifPresent(choice -> chosen.put(column, choice));
      }
    }
    // No file has both kinds of fraction, so beside 1.50 a value such as "2,3" is a list.
    if (chosen.values().stream()
        .map(Choice::spec)
        .anyMatch(
            spec -> spec.type() == FieldType.DOUBLE && spec.format() != Format.DECIMAL_COMMA)) {
      chosen.replaceAll((column, choice) ->
          choice.spec().format() == Format.DECIMAL_COMMA
              ? new Choice(FieldSpec.of(FieldType.KEYWORD), "its commas mark no fraction")
              : choice);
    }
    List<ColumnProfile> texts = ofType(FieldType.TEXT, chosen);
    if (texts.isEmpty()) {
      ofType(FieldType.KEYWORD, chosen).stream()
          .max(Comparator.comparingDouble(ColumnProfile::averageLength))
          .ifPresent(wordiest ->
              chosen.put(
                  wordiest,
                  new Choice(
                      FieldSpec.text(true, null, null),
                      "the longest strings, so that words can be searched")));
    } else if (texts.size() > 1) {
      chosen.replaceAll((column, choice) ->
          column.isTitle()
              ? new Choice(choice.spec().withBoost(TITLE_BOOST), choice.reason())
              : choice);
    }
    Map<String, Choice> byName = new LinkedHashMap<>();
    chosen.forEach((column, choice) -> byName.putIfAbsent(column.name(), choice));
    return new Inferred(
        new Schema(id, Maps.transformValues(byName, Choice::spec), null, List.of()),
        Maps.transformValues(byName, Choice::reason));
  }

  private List<ColumnProfile> allColumns(Consumer<String> notes) {
    List<ColumnProfile> all = new ArrayList<>();
    for (ColumnProfile column : columns.values()) {
      all.add(column);
      Collection<ColumnProfile> within = nested.getOrDefault(column, Map.of()).values();
      if (within.size() > MAX_NESTED_NAMES) {
        notes.accept(
            "%s holds objects with over %d names, so it is stored but not searched."
                .formatted(column.name(), MAX_NESTED_NAMES));
      } else {
        all.addAll(within);
      }
    }
    if (nestedColumns > MAX_COLUMNS) {
      notes.accept("Of the nested fields, only the first %,d are searched.".formatted(MAX_COLUMNS));
    }
    return all;
  }

  /** A type that rewrites values could make two ids one. A whole id is a keyword undeclared. */
  private static Optional<Choice> inferIdPart(ColumnProfile column, boolean whole) {
    return column
        .conclude(note -> {})
        .filter(choice ->
            switch (choice.spec().type()) {
              case TEXT -> true;
              case DATE -> !whole;
              case LONG -> column.hasOnlyPlainIntegers();
              case KEYWORD, DOUBLE, BOOLEAN -> false;
            })
        .or(() ->
            whole
                ? Optional.empty()
                : Optional.of(new Choice(FieldSpec.of(FieldType.KEYWORD), "part of the id")));
  }

  private static List<ColumnProfile> ofType(FieldType type, Map<ColumnProfile, Choice> chosen) {
    return List.copyOf(Maps.filterValues(chosen, choice -> choice.spec().type() == type).keySet());
  }

  /** Two spellings of a name are one column, unless a row has both. */
  private ColumnProfile columnFor(String name, ObjectNode row) {
    String known =
        findLoosely(name, columns.keySet()).filter(other -> !row.has(other)).orElse(name);
    return columns.computeIfAbsent(known, ColumnProfile::new);
  }
}
