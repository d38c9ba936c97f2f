package io.nut.core.schema;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import io.nut.core.Messages;
import java.util.List;

/** How strings sort. */
public enum Collation {
  /** By their UTF-8 bytes. */
  EXACT,
  /** Without regard to letter case or accents. */
  IGNORE_CASE;

  /** The name in schema files. */
  @JsonValue
  public String label() {
    return Ascii.toLowerCase(name()).replace('_', '-');
  }

  @JsonCreator
  public static Collation ofLabel(String label) {
    return Messages.choose("sort", label, List.of(values()), Collation::label);
  }
}
