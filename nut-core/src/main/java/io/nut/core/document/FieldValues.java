package io.nut.core.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Utf8;
import io.nut.core.Limits;
import io.nut.core.NutException;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.Format;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Converts one JSON value to a field's type, both as it is stored and as it is indexed. */
public final class FieldValues {
  /** What spreadsheets and databases export for a number or date that is not there. */
  private static final Set<String> ABSENT =
      Set.of("", "-", "na", "n/a", "#n/a", "nan", "null", "none", "\\n");

  private static final int LONGEST_ABSENT = 4;

  /** A value in both of its forms. */
  public record Converted(JsonNode stored, Value indexed) {}

  private FieldValues() {}

  /** Whether this text, in a number, date or boolean field, means that there is no value. */
  public static boolean meansAbsent(String text) {
    String word = text.strip();
    return word.length() <= LONGEST_ABSENT && ABSENT.contains(word.toLowerCase(Locale.ROOT));
  }

  /** Gives null where the JSON value stands for no value. */
  public static @Nullable Converted convert(JsonNode json, FieldSpec spec) {
    if (json.isContainerNode()) {
      throw NutException.invalidInput(
          "expected a %s value, found %s"
              .formatted(
                  spec.type().label(),
                  json.isArray()
                      ? "a list in a list"
                      : "an object; name what is in it with a dot, as in author.name"));
    }
    if (json.isNull()
        || (spec.type().isNumeric() && json.isTextual() && meansAbsent(json.asText()))) {
      return null;
    }
    return switch (spec.type()) {
      case TEXT ->
          spec.keyword() ? keyword(json) : new Converted(json, new Value.Text(json.asText()));
      case KEYWORD -> keyword(json);
      case LONG -> whole(json, spec.format());
      case DOUBLE -> decimal(json, spec.format());
      case BOOLEAN -> truth(json);
      case DATE -> date(json, spec.format());
    };
  }

  /** Refuses text that is longer than {@code limit} in UTF-8, or that UTF-8 cannot hold. */
  static void checkLength(String what, String text, int limit) {
    int bytes;
    try {
      bytes = Utf8.encodedLength(text);
    } catch (IllegalArgumentException e) {
      throw NutException.invalidInput(what + " holds half of a surrogate pair");
    }
    if (bytes > limit) {
      throw NutException.invalidInput(
          "%s is %,d bytes long and the limit is %,d".formatted(what, bytes, limit));
    }
  }

  private static Converted keyword(JsonNode json) {
    checkLength("the keyword", json.asText(), Limits.KEYWORD_BYTES);
    return new Converted(json, new Value.Text(json.asText()));
  }

  private static Converted whole(JsonNode json, Format format) {
    long number =
        json.isNumber()
            ? Numbers.toLong(json.decimalValue())
            : Numbers.parseLong(json.asText(), format);
    return new Converted(LongNode.valueOf(number), new Value.Numeric(number));
  }

  private static Converted decimal(JsonNode json, Format format) {
    BigDecimal number =
        json.isNumber() ? json.decimalValue() : Numbers.parseDecimal(json.asText(), format);
    long bits = Numbers.sortableBits(Numbers.toDouble(number));
    return new Converted(DecimalNode.valueOf(number), new Value.Numeric(bits));
  }

  private static Converted truth(JsonNode json) {
    boolean truth = Numbers.parseBoolean(json.asText());
    return new Converted(BooleanNode.valueOf(truth), new Value.Numeric(truth ? 1 : 0));
  }

  private static Converted date(JsonNode json, Format format) {
    Dates.Span span = Dates.parse(json.asText(), format);
    JsonNode stored = Dates.isIso(json.asText()) ? json : TextNode.valueOf(span.toIso());
    return new Converted(stored, new Value.Numeric(span.first()));
  }
}
