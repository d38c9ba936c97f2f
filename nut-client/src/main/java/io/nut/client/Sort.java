package io.nut.client;

import io.nut.core.NutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One step of an order. Missing values come last, and the final tie goes to the lower id. */
public record Sort(String field, boolean descending) {
  public static final String SCORE = "_score";

  private static final Pattern SPELLED = Pattern.compile("(?is)(.+?)(?:[ :](asc|desc))?");

  public static Sort asc(String field) {
    return new Sort(field, false);
  }

  public static Sort desc(String field) {
    return new Sort(field, true);
  }

  /** The best score first. */
  public static Sort score() {
    return desc(SCORE);
  }

  /** Reads {@code year desc}, {@code year asc} or {@code year}, which is ascending. */
  public static Sort parse(String text) {
    Matcher spelled = SPELLED.matcher(text.strip());
    if (!spelled.matches()) {
      throw NutException.invalidRequest("sort: expected a field, then asc or desc");
    }
    String field = spelled.group(1).strip();
    return new Sort(
        field,
        spelled.group(2) == null ? field.equals(SCORE) : spelled.group(2).equalsIgnoreCase("desc"));
  }
}
