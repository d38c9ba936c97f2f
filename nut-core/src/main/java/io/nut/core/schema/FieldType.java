package io.nut.core.schema;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.nut.core.Messages;
import java.util.List;
import java.util.Locale;

/** How a field is indexed. Any field may hold a list of values of its type. */
public enum FieldType {
  /** Words, analyzed and scored. */
  TEXT,
  /** An exact string. */
  KEYWORD,
  LONG,
  DOUBLE,
  BOOLEAN,
  /** An instant, to the millisecond. */
  DATE;

  /** Whether values are indexed as 64-bit numbers that sort as the values do. */
  public boolean isNumeric() {
    return this != TEXT && this != KEYWORD;
  }

  /** The name in schema files. */
  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  @JsonCreator
  public static FieldType ofLabel(String label) {
    return Messages.choose("type", label, List.of(values()), FieldType::label);
  }
}
