package io.nut.core.query;

import com.google.common.primitives.Floats;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Schema;
import java.util.List;

/** A text field that words are looked for in, and how much a match there counts. */
public record WeightedField(String name, float boost) {
  /** Reads names such as {@code title^3}; with none, gives the schema's text fields and boosts. */
  public static List<WeightedField> resolve(List<String> names, Schema schema) {
    return (names.isEmpty() ? schema.textFields() : names)
        .stream().map(name -> resolve(name, schema)).toList();
  }

  private static WeightedField resolve(String spelled, Schema schema) {
    int caret = schema.fields().containsKey(spelled) ? -1 : spelled.lastIndexOf('^');
    String name = caret < 0 ? spelled : spelled.substring(0, caret);
    FieldSpec spec = schema.spec(schema.resolve(name));
    if (spec.type() != FieldType.TEXT) {
      throw NutException.invalidRequest(
          "fields: %s is a %s field, and words are searched only in text fields; use a filter"
              .formatted(Messages.quote(name), spec.type().label()));
    }
    return new WeightedField(
        name, caret < 0 ? spec.boost() : parseBoost(spelled.substring(caret + 1)));
  }

  public static float parseBoost(String text) {
    Float boost = Floats.tryParse(text);
    if (boost == null || !(boost >= 0 && boost <= Limits.BOOST)) {
      throw NutException.invalidRequest(
          "a boost is a number from 0 to %d, not %s".formatted(Limits.BOOST, Messages.quote(text)));
    }
    return Math.abs(boost);
  }
}
