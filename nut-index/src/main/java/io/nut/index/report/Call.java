package io.nut.index.report;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import io.nut.core.Json;
import io.nut.core.Messages;
import io.nut.core.NutException;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;

/**
 * One line of a request log.
 *
 * @param index empty if the line names none, as is {@code query}
 */
record Call(
    long timeMillis,
    String application,
    String operation,
    String index,
    boolean failed,
    long bytes,
    long micros,
    boolean foundNothing,
    String query) {

  private static final int FORMAT = 1;

  /** Far over any real figure, and low enough that damaged ones do not make sums overflow. */
  private static final long MAX_AMOUNT = 1L << 44;

  private static final ObjectReader LINES =
      Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** Throws a {@link NutException} that says what is wrong with the line. */
  static Call parse(byte[] line, int length) {
    JsonNode json;
    try {
      json = LINES.readTree(line, 0, length);
    } catch (IOException | NumberFormatException e) {
      throw NutException.invalidInput("malformed JSON");
    }
    long format = amount(json, "format");
    if (format != FORMAT) {
      throw NutException.invalidInput(
          "it has format %d and this release reads format %d; upgrade Nut"
              .formatted(format, FORMAT));
    }
    boolean failed = !text(json, "outcome").equals("ok");
    return new Call(
        time(text(json, "time")),
        text(json, "application"),
        text(json, "operation"),
        json.hasNonNull("index") ? text(json, "index") : "",
        failed,
        amount(json, "bytes"),
        amount(json, "micros"),
        json.hasNonNull("hits") && amount(json, "hits") == 0 && !failed,
        json.hasNonNull("query") ? text(json, "query") : "");
  }

  private static String text(JsonNode json, String field) {
    if (!json.path(field).isTextual()) {
      throw misfit(json, field, "a string");
    }
    return json.path(field).asText();
  }

  private static long amount(JsonNode json, String field) {
    JsonNode value = json.path(field);
    if (!value.canConvertToLong()
        || !value.canConvertToExactIntegral()
        || value.asLong() < 0
        || value.asLong() > MAX_AMOUNT) {
      throw misfit(json, field, "a count");
    }
    return value.asLong();
  }

  private static long time(String text) {
    try {
      return Instant.parse(text).toEpochMilli();
    } catch (DateTimeException | ArithmeticException e) {
      throw NutException.invalidInput(
          "'time' is " + Messages.quote(text) + ", not one such as 2027-01-04T16:00:00Z");
    }
  }

  private static NutException misfit(JsonNode json, String field, String expected) {
    return NutException.invalidInput(
        json.has(field)
            ? "'%s' is %s, not %s"
                .formatted(field, Messages.quote(json.path(field).toString()), expected)
            : "'%s' is missing".formatted(field));
  }
}
