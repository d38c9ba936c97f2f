package io.nut.index.infer;

import com.fasterxml.jackson.databind.JsonNode;
import io.nut.core.Messages;
import io.nut.core.document.DocumentParser;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The marks that spreadsheets and exports leave on a column, which no reader can undo. */
final class Damage {
  private static final Pattern DATED = Pattern.compile(".*(date|day|time).*|.*ed(at|on)?");
  private static final Pattern SERIAL_DAY = Pattern.compile("[34]\\d{4}(\\.\\d+)?");

  /** A number or date, perhaps with a currency or a unit. */
  private static final Pattern FIGURE =
      Pattern.compile("[\\p{Sc}+-]{0,2} ?\\d[\\d.,:/ -]*([\\p{Sc}%]|\\p{L}{1,3})?");

  private static final int LONGEST_FIGURE = 30;
  private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d+[eE]\\+\\d\\d");
  private static final Pattern SHORT_ISBN = Pattern.compile("[1-9]\\d{6,8}");

  private final String name;
  private final Role role;
  private final boolean isbn;
  private long values;
  private long figures;
  private long roundedValues;
  private long shortIsbns;
  private boolean serialDays = true;
  private @Nullable String rounded;

  Damage(String name, Role role) {
    this.name = name;
    this.role = role;
    this.isbn = DocumentParser.looseForm(name).matches(".*isbn(10)?");
  }

  void see(JsonNode value) {
    String text = value.asText();
    values++;
    serialDays =
        serialDays && text.length() <= LONGEST_FIGURE && SERIAL_DAY.matcher(text).matches();
    if (text.length() <= LONGEST_FIGURE) {
      figures += FIGURE.matcher(text).matches() ? 1 : 0;
      shortIsbns += isbn && SHORT_ISBN.matcher(text).matches() ? 1 : 0;
      if (value.isTextual() && text.contains("+") && ROUNDED.matcher(text).matches()) {
        rounded = rounded == null ? text : rounded;
        roundedValues++;
      }
    }
  }

  boolean isRounded() {
    return rounded != null;
  }

  /**
   * {@code notFigures} explains a column of strings, and is said only if it looks like one of
   * numbers.
   */
  void warn(Optional<String> notFigures, Consumer<String> notes) {
    if (rounded != null) {
      notes.accept(
          "Warning: %s has %s such as %s, which a spreadsheet has probably rounded; if so, export the column again as text."
              .formatted(name, Messages.count(roundedValues, "value"), rounded));
    }
    if (shortIsbns > 0) {
      notes.accept(
          "Warning: %s has %s of under 10 digits, which have probably lost their leading zeros."
              .formatted(name, Messages.count(shortIsbns, "value")));
    }
    if (serialDays && DATED.matcher(DocumentParser.looseForm(name)).matches()) {
      notes.accept(
          name
              + " is a number field, though it may hold a spreadsheet's day numbers; if so, save them as dates.");
    }
    if (figures * 2 > values && role != Role.IDENTIFIER) {
      notFigures.ifPresent(notes);
    }
  }
}
