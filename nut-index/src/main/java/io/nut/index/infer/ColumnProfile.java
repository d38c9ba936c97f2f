package io.nut.index.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.schema.Collation;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.FieldType;
import io.nut.index.input.RowReader;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the values of one column look like, and what kind of field that makes it. */
final class ColumnProfile {
  /** Bounds the memory that a column takes. Uniqueness is judged on this many values. */
  static final int REMEMBERED_VALUES = 20_000;

  private static final int FEW_VALUES = 1000;
  private static final int LONGEST_LABEL = 100;
  private static final int LONGEST_NAMES = 2000;
  private static final String SEPARATORS = "|;,";
  private static final Pattern PLAIN_INTEGER = Pattern.compile("(0|-?[1-9]\\d*)(\\.0)?");

  /** A field's spec, and in a few words why. */
  record Choice(FieldSpec spec, String reason) {}

  private final String name;
  private final Role role;
  private final TypeGuess types = new TypeGuess();
  private final Damage damage;
  private final Set<Long> distinct = new HashSet<>();
  private final long[] withSeparator = new long[SEPARATORS.length()];
  private long rows;
  private long values;
  private long urls;
  private long phrases;
  private long characters;
  private int longest;
  private boolean repeats;
  private boolean lists;
  private boolean nested;
  private boolean plainIntegers = true;

  ColumnProfile(String name) {
    this.name = name;
    this.role = Role.of(name);
    this.damage = new Damage(name, role);
  }

  String name() {
    return name;
  }

  /** {@code inList} says that the value is one of several that its row may have. */
  void see(JsonNode json, boolean inList, RowReader source) {
    rows += json.isNull() ? 0 : 1;
    lists |= inList || json.isArray();
    for (JsonNode value : json.isArray() ? json : List.of(json)) {
      nested |= value.isContainerNode();
      if (!nested && !value.isNull()) {
        types.see(value, source);
        seeText(value.asText());
        damage.see(value);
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
        && urls == 0
        && !damage.isRounded();
  }

  boolean hasOnlyPlainIntegers() {
    return plainIntegers;
  }

  boolean isTitle() {
    return role == Role.TITLE;
  }

  double averageLength() {
    return (double) characters / values;
  }

  /** Empty if the column is only to be stored. Remarks on the choice go to {@code notes}. */
  Optional<Choice> conclude(Consumer<String> notes) {
    if (nested && values > 0) {
      notes.accept(
          name
              + " mixes values with objects or lists of lists, so its own values are stored but not searched.");
    }
    if (urls * 2 > values) {
      notes.accept(name + " holds URLs, so it is stored but not searched.");
    }
    if (nested || values == 0 || urls * 2 > values) {
      return Optional.empty();
    }
    if (isTitle()) {
      return choice(FieldSpec.text(false, Collation.IGNORE_CASE, null), "a title, by its name");
    }
    Optional<FieldSpec> typed = types.conclude(name, notes);
    if (role == Role.IDENTIFIER && damage.isRounded()) {
      damage.warn(Optional.empty(), notes);
      return choice(
          FieldSpec.of(FieldType.KEYWORD), "a code, by its name; DAMAGED, see the warning");
    }
    if (typed.isPresent()) {
      damage.warn(Optional.empty(), notes);
      return choice(
          typed.get(),
          "every value is "
              + switch (typed.get().type()) {
                case LONG -> "a whole number";
                case BOOLEAN -> "true or false";
                case DATE -> "a date";
                default -> "a number";
              });
    }
    Optional<Choice> strings = ofStrings();
    damage.warn(
        types
            .spoiler()
            .map(why ->
                "%s is a %s field and will not sort as numbers or dates do, because %s."
                    .formatted(name, strings.orElseThrow().spec().type().label(), why)),
        notes);
    return strings;
  }

  private Optional<Choice> ofStrings() {
    boolean few = distinct.size() <= FEW_VALUES && distinct.size() * 5L <= values;
    boolean wordy = phrases * 4 > values;
    if ((role == Role.PEOPLE || role == Role.LABEL) && longest <= LONGEST_NAMES) {
      String separator = separator();
      return choice(
          FieldSpec.text(true, null, separator),
          separator == null
              ? "names or labels, to search and to facet by"
              : "a list of names or labels in one string");
    }
    if (role == Role.PROSE || longest > Limits.PATTERN_CHARACTERS) {
      return choice(
          FieldSpec.of(FieldType.TEXT),
          role == Role.PROSE ? "running text, by its name" : "long values");
    }
    if (!wordy || (role == Role.CODE && longest <= LONGEST_LABEL)) {
      return choice(
          FieldSpec.of(FieldType.KEYWORD),
          few
              ? "only " + Messages.count(distinct.size(), "different value")
              : "codes or single words");
    }
    return few || lists
        ? choice(FieldSpec.text(true, null, null), "short phrases that repeat or come in lists")
        : choice(FieldSpec.of(FieldType.TEXT), "phrases");
  }

  /** Only where the name says that it is a list: "Smith, John" is one author. */
  private @Nullable String separator() {
    return lists || !role.namesList(name)
        ? null
        : IntStream.range(0, SEPARATORS.length())
            .filter(each -> withSeparator[each] * 100 > values)
            .mapToObj(each -> SEPARATORS.substring(each, each + 1))
            .findFirst()
            .orElse(null);
  }

  private static Optional<Choice> choice(FieldSpec spec, String reason) {
    return Optional.of(new Choice(spec, reason));
  }

  private void seeText(String text) {
    values++;
    characters += text.length();
    plainIntegers = plainIntegers && PLAIN_INTEGER.matcher(text).matches();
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
    for (int each = 0;
        (role == Role.PEOPLE || role == Role.LABEL) && each < SEPARATORS.length();
        each++) {
      withSeparator[each] += text.indexOf(SEPARATORS.charAt(each)) >= 0 ? 1 : 0;
    }
  }
}
