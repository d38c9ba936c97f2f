package io.nut.core.schema;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.nut.core.Limits;
import io.nut.core.NutException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One indexed field.
 *
 * @param boost the weight of a text field in searches that name no field
 * @param analyzer the name of a text field's analyzer
 * @param format how a date or number is spelled in the input
 */
public record FieldSpec(FieldType type, float boost, String analyzer, Format format) {
  public static final String STANDARD_ANALYZER = "standard";

  public FieldSpec {
    if (!(boost > 0 && boost <= Limits.BOOST)) {
      throw NutException.invalidInput(
          "boost must be above 0 and at most %d, not %s".formatted(Limits.BOOST, boost));
    }
    if (type != FieldType.TEXT && (boost != 1 || !analyzer.equals(STANDARD_ANALYZER))) {
      throw NutException.invalidInput(
          "boost and analyzer are for text fields, and this is a " + type.label() + " field");
    }
    if (!format.suits(type)) {
      throw NutException.invalidInput(
          "format %s does not suit a %s field".formatted(format.label(), type.label()));
    }
  }

  public static FieldSpec of(FieldType type) {
    return of(type, Format.AUTO);
  }

  public static FieldSpec of(FieldType type, Format format) {
    return new FieldSpec(type, 1, STANDARD_ANALYZER, format);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static FieldSpec fromShortForm(String type) {
    return of(FieldType.ofLabel(type));
  }

  @JsonCreator(mode = JsonCreator.Mode.PROPERTIES)
  static FieldSpec fromLongForm(
      @JsonProperty("type") @Nullable FieldType type,
      @JsonProperty("boost") @Nullable Float boost,
      @JsonProperty("analyzer") @Nullable String analyzer,
      @JsonProperty("format") @Nullable Format format) {
    if (type == null) {
      throw NutException.invalidInput("the field needs a type");
    }
    return new FieldSpec(
        type,
        requireNonNullElse(boost, 1f),
        requireNonNullElse(analyzer, STANDARD_ANALYZER).toLowerCase(Locale.ROOT),
        requireNonNullElse(format, Format.AUTO));
  }

  /** The spec as a schema file has it, without what is default. */
  String toYaml() {
    String options =
        (boost == 1
                ? ""
                : ", boost: "
                    + BigDecimal.valueOf(boost)
                        .round(MathContext.DECIMAL32)
                        .stripTrailingZeros()
                        .toPlainString())
            + (analyzer.equals(STANDARD_ANALYZER) ? "" : ", analyzer: " + analyzer)
            + (format == Format.AUTO ? "" : ", format: " + format.label());
    return options.isEmpty() ? type.label() : "{type: " + type.label() + options + "}";
  }
}
