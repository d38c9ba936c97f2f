package io.nut.core.schema;

import com.google.common.base.Ascii;

/**
 * A second form in which a schema's field is indexed, under a name that no user's field can have.
 */
public enum Companion {
  /** A text field's whole values, to filter and facet by. */
  KEYWORD,
  /** Values without case or accents, to sort by. */
  SORT,
  /** A stemmed field's words as they were written, to complete and correct. */
  WORDS;

  private static final char MARK = '\0';

  private final String suffix = MARK + Ascii.toLowerCase(name());

  public String of(String field) {
    return field + suffix;
  }

  public boolean existsFor(FieldSpec spec) {
    return switch (this) {
      case KEYWORD -> spec.keyword();
      case SORT -> spec.sort() == Collation.IGNORE_CASE || (spec.keyword() && spec.sort() == null);
      case WORDS -> !spec.analyzer().equals(FieldSpec.STANDARD_ANALYZER);
    };
  }

  /** The schema's field behind an indexed one. */
  public static String originOf(String indexed) {
    int mark = indexed.indexOf(MARK);
    return mark > 0 ? indexed.substring(0, mark) : indexed;
  }
}
