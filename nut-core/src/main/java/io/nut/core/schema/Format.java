package io.nut.core.schema;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.nut.core.Messages;
import java.util.List;
import java.util.Locale;

/** Settles how to read a value whose spelling allows two readings, such as 01/02/2024 or 1,234. */
public enum Format {
  /** Every spelling with only one reading; the others are refused. */
  AUTO,
  DAY_FIRST,
  MONTH_FIRST,
  DECIMAL_POINT,
  DECIMAL_COMMA;

  public boolean suits(FieldType type) {
    return switch (this) {
      case AUTO -> true;
      case DAY_FIRST, MONTH_FIRST -> type == FieldType.DATE;
      case DECIMAL_POINT, DECIMAL_COMMA -> type == FieldType.LONG || type == FieldType.DOUBLE;
    };
  }

  /** The name in schema files. */
  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @JsonCreator
  public static Format ofLabel(String label) {
    return Messages.choose("format", label, List.of(values()), Format::label);
  }
}
