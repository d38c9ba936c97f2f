package io.nut.index.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import io.nut.core.Limits;
import io.nut.core.document.DocumentParser;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.FieldType;
import io.nut.index.input.RowReader;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the values of one column look like, and what kind of field that makes it. */
final class ColumnProfile {
  /** Bounds the memory that a column takes. Uniqueness is judged on this many values. */
  static final int REMEMBERED_VALUES = 20_000;

  private static final int FEW_VALUES = 1000;
  private static final int LONGEST_LABEL = 100;
  private static final Pattern TITLE = Pattern.compile("title|name|headline|subject");
  private static final Pattern PROSE =
      Pattern.compile(
          ".*(title|description|summary|body|abstract|text|content)|name|headline|authors?");
  private static final Pattern LABEL =
      Pattern.compile(
          ".*(category|categories|genres?|tags?|type|status|brand|colou?r|country|city|language|topic|source)");
  private static final Pattern PLAIN_INTEGER = Pattern.compile("(0|-?[1-9]\\d*)(\\.0)?");
  private static final Pattern DATED = Pattern.compile(".*(date|day|time).*|.*ed(at|on)?");
  private static final Pattern SERIAL_DAY = Pattern.compile("[34]\\d{4}(\\.\\d+)?");

  /** A number or date, perhaps with a currency or a unit. */
  private static final Pattern FIGURE =
      Pattern.compile("[\\p{Sc}+-]{0,2} ?\\d[\\d.,:/ -]*([\\p{Sc}%]|\\p{L}{1,3})?");

  private static final int LONGEST_FIGURE = 30;
  private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d+[eE]\\+\\d\\d");

  private final String name;
  private final TypeGuess types = new TypeGuess();
  private final Set<Long> distinct = new HashSet<>();
  private long rows;
  private long values;
  private long urls;
  private long phrases;
  private long figures;

  private long characters;
  private int longest;
  private boolean repeats;
  private boolean lists;
  private boolean nested;
  private boolean plainIntegers = true;
  private boolean serialDays = true;
  private @Nullable String rounded;

  ColumnProfile(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  void see(JsonNode json, RowReader source) {
    rows += json.isNull() ? 0 : 1;
    lists |= json.isArray();
    for (JsonNode value : json.isArray() ? json : List.of(json)) {
      nested |= value.isContainerNode();
      if (!nested && !value.isNull()) {
        types.see(value, source);
        seeText(value.asText(), value.isTextual());
      }
    }
  }

  /** Whether every row has a short value of its own here, as far as values are remembered. */
  boolean couldBeId(long allRows) {
    return rows == allRows
        && !repeats
        && !lists
        && !nested
        && longest <= LONGEST_LABEL
        && urls == 0;
  }

  boolean hasOnlyPlainIntegers() {
    return plainIntegers;
  }

  boolean isTitle() {
    return TITLE.matcher(DocumentParser.looseForm(name)).matches();
  }

  double averageLength() {
    return (double) characters / values;
  }

  /** Empty if the column is only to be stored. Remarks on the choice go to {@code notes}. */
  Optional<FieldSpec> conclude(Consumer<String> notes) {
    if (nested) {
      notes.accept(name + " holds objects, so it is stored but not searched.");
    }
    if (nested || values == 0 || urls * 2 > values) {
      return Optional.empty();
    }
    String word = DocumentParser.looseForm(name);
    if (isTitle()) {
      return Optional.of(FieldSpec.of(FieldType.TEXT));
    }
    Optional<FieldSpec> typed = types.conclude(name, notes);
    if (typed.isPresent()) {
      if (serialDays && DATED.matcher(word).matches()) {
        notes.accept(
            name
                + " is a number field, though it may hold a spreadsheet's day numbers; if so, save them as dates.");
      }
      if (rounded != null) {
        notes.accept(
            "%s holds numbers such as %s, which a spreadsheet may have rounded."
                .formatted(name, rounded));
      }
      return typed;
    }
    boolean few = distinct.size() <= FEW_VALUES && distinct.size() * 5L <= values;
    boolean label = longest <= LONGEST_LABEL && (few || LABEL.matcher(word).matches());
    boolean text =
        PROSE.matcher(word).matches()
            || longest > Limits.PATTERN_CHARACTERS
            || (phrases * 4 > values && !label);
    FieldType type = text ? FieldType.TEXT : FieldType.KEYWORD;
    if (figures * 2 > values) {
      types
          .spoiler()
          .ifPresent(spoiler ->
              notes.accept(
                  "%s is a %s field and will not sort as numbers or dates do, because %s."
                      .formatted(name, type.label(), spoiler)));
    }
    return Optional.of(FieldSpec.of(type));
  }

  private void seeText(String text, boolean quoted) {
    values++;
    characters += text.length();
    plainIntegers = plainIntegers && PLAIN_INTEGER.matcher(text).matches();
    serialDays =
        serialDays && text.length() <= LONGEST_FIGURE && SERIAL_DAY.matcher(text).matches();
    longest = Math.max(longest, text.length());
    if (text.startsWith("http://") || text.startsWith("https://")) {
      urls += text.contains(" ") ? 0 : 1;
    }
    if (text.contains(" ")
        || (text.length() > 4 && text.codePoints().anyMatch(Character::isIdeographic))) {
      phrases++;
    }
    if (distinct.size() < (repeats ? FEW_VALUES + 1 : REMEMBERED_VALUES)) {
      repeats |= !distinct.add(Hashing.farmHashFingerprint64().hashString(text, UTF_8).asLong());
    }
    if (text.length() <= LONGEST_FIGURE) {
      figures += FIGURE.matcher(text).matches() ? 1 : 0;

      rounded =
          rounded == null && quoted && text.contains("+") && ROUNDED.matcher(text).matches()
              ? text
              : rounded;
    }
  }
}
