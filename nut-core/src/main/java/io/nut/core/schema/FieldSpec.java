package io.nut.core.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.nut.core.Json;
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
 * @param keyword whether a text field is also a keyword, to filter, facet and sort by
 * @param sort how a text or keyword field sorts; null for the default of its type
 * @param split what separates the values of a list that is written as one string
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FieldSpec(
    FieldType type,
    float boost,
    String analyzer,
    Format format,
    boolean keyword,
    @Nullable Collation sort,
    @Nullable String split) {
  public static final String STANDARD_ANALYZER = "standard";

  public FieldSpec {
    if (!(boost > 0 && boost <= Limits.BOOST)) {
      throw NutException.invalidInput(
          "boost must be above 0 and at most %d, not %s".formatted(Limits.BOOST, boost));
    }
    if (type != FieldType.TEXT && (boost != 1 || !analyzer.equals(STANDARD_ANALYZER) || keyword)) {
      throw NutException.invalidInput(
          "boost, analyzer and keyword are for text fields, and this is a "
              + type.label()
              + " field");
    }
    if (!format.suits(type)) {
      throw NutException.invalidInput(
          "format %s does not suit a %s field".formatted(format.label(), type.label()));
    }
    if (sort != null && type.isNumeric()) {
      throw NutException.invalidInput(
          "sort is for text and keyword fields; a " + type.label() + " field sorts by its value");
    }
    if (sort == Collation.EXACT && type == FieldType.TEXT && !keyword) {
      throw NutException.invalidInput("a text field needs 'keyword: true' for 'sort: exact'");
    }
    if (split != null && split.isEmpty()) {
      throw NutException.invalidInput("split needs a separator, as in split: \",\"");
    }
  }

  public static FieldSpec of(FieldType type) {
    return of(type, Format.AUTO);
  }

  public static FieldSpec of(FieldType type, Format format) {
    return new FieldSpec(type, 1, STANDARD_ANALYZER, format, false, null, null);
  }

  /** A text field with the standard analyzer. */
  public static FieldSpec text(boolean keyword, @Nullable Collation sort, @Nullable String split) {
    return new FieldSpec(FieldType.TEXT, 1, STANDARD_ANALYZER, Format.AUTO, keyword, sort, split);
  }

  public FieldSpec withBoost(float weight) {
    return new FieldSpec(type, weight, analyzer, format, keyword, sort, split);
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
      @JsonProperty("format") @Nullable Format format,
      @JsonProperty("keyword") @Nullable Boolean keyword,
      @JsonProperty("sort") @Nullable Collation sort,
      @JsonProperty("split") @Nullable String split) {
    if (type == null) {
      throw NutException.invalidInput("the field needs a type");
    }
    return new FieldSpec(
        type,
        requireNonNullElse(boost, 1f),
        requireNonNullElse(analyzer, STANDARD_ANALYZER).toLowerCase(Locale.ROOT),
        requireNonNullElse(format, Format.AUTO),
        requireNonNullElse(keyword, false),
        sort,
        split);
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
            + (format == Format.AUTO ? "" : ", format: " + format.label())
            + (keyword ? ", keyword: true" : "")
            + (sort == null ? "" : ", sort: " + sort.label())
            + (split == null ? "" : ", split: " + new String(Json.write(split), UTF_8));
    return options.isEmpty() ? type.label() : "{type: " + type.label() + options + "}";
  }
}
