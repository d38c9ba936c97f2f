package io.nut.core.document;

import io.nut.core.schema.FieldType;
import java.time.Instant;

/** An indexed value. Values of one field are of one kind, and order as Lucene orders them. */
public sealed interface Value extends Comparable<Value> {
  /** A long, a date's epoch milliseconds, a boolean's 0 or 1, or a double's sortable bits. */
  record Numeric(long bits) implements Value {
    @Override
    public int compareTo(Value other) {
      return Long.compare(bits, ((Numeric) other).bits);
    }
  }

  /** A keyword, or a text before analysis. */
  record Text(String text) implements Value {
    /** The order of UTF-8 bytes, which {@link String#compareTo} leaves beyond U+FFFF. */
    public static int compare(String left, String right) {
      int common = Math.min(left.length(), right.length());
      for (int i = 0; i < common; i++) {
        if (left.charAt(i) != right.charAt(i)) {
          return Integer.compare(left.codePointAt(i), right.codePointAt(i));
        }
      }
      return Integer.compare(left.length(), right.length());
    }

    @Override
    public int compareTo(Value other) {
      return compare(text, ((Text) other).text);
    }
  }

  /** This value as users see it: a String, Long, Double, Boolean or Instant. */
  default Object toJava(FieldType type) {
    if (this instanceof Text value) {
      return value.text();
    }
    long bits = ((Numeric) this).bits();
    return switch (type) {
      case DOUBLE -> Numbers.fromSortableBits(bits);
      case BOOLEAN -> bits != 0;
      case DATE -> Instant.ofEpochMilli(bits);
      case LONG, TEXT, KEYWORD -> bits;
    };
  }
}
