package io.nut.core.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import io.nut.core.Json;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.NutException;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON objects that follow one another or stand in arrays. While each is on a line of its
 * own, as in JSON Lines, a malformed one can be passed over; otherwise nothing after it can be
 * trusted.
 */
public final class JsonScanner implements Closeable {
  private static final ObjectReader LENIENT =
      Json.MAPPER
          .reader()
          .withFeatures(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS);

  /** The parts of Jackson's messages that are addressed to programmers. */
  private static final Pattern JARGON =
      Pattern.compile(
          "(?s)( \\((start marker|for \\w+ starting) at|[:,] (enable|from) `| for `ObjectNode`).*");

  private final RowBudget bytes;
  private final ByteLines lines;
  private @Nullable JsonParser parser;
  private boolean byLine = true;
  private boolean opening;

  /** Whether the parser stands at the start of a row that has not been read. */
  private boolean atRow;

  private boolean outsideArray;

  /** Where in the line the rows that have been given end. */
  private int unreadFrom;

  private long linesBeforeParser;
  private long line = 1;

  public JsonScanner(InputStream in) {
    this(in, true);
  }

  private JsonScanner(InputStream in, boolean opening) {
    this.bytes = new RowBudget(in);
    this.lines = new ByteLines(bytes, Limits.DOCUMENT_BYTES);
    this.opening = opening;
  }

  /** For the middle of a file that began as JSON Lines. */
  public static JsonScanner ofLaterLines(InputStream in) {
    return new JsonScanner(in, false);
  }

  /**
   * Null at the end.
   *
   * @throws NutException for a malformed row, without its place
   */
  public @Nullable ObjectNode next() throws IOException {
    boolean inRow = false;
    try {
      while (parser == null || !(atRow || moveToRow(parser))) {
        if (!byLine || !startLine()) {
          return null;
        }
      }
      inRow = true;

      ObjectNode row = (ObjectNode) RowParser.readTree(parser);
      outsideArray = parser.getParsingContext().inRoot();
      int end =
          byLine && outsideArray ? (int) parser.currentLocation().getByteOffset() : unreadFrom;
      // What follows on the line may show that the object has closed too early.
      atRow = byLine && moveToRow(parser);
      opening = false;
      unreadFrom = end;
      return row;
    } catch (JsonProcessingException e) {
      if (byLine && e.getOriginalMessage().startsWith("Unexpected end-of-input") && goesOnBelow()) {
        readAsStream(unreadFrom);
        return next();
      }
      JsonLocation at =
          requireNonNullElse(e.getLocation(), requireNonNull(parser).currentLocation());
      long atLine = linesBeforeParser + at.getLineNr();
      line = inRow ? line : atLine;
      String column =
          atLine == line
              ? " at column " + at.getColumnNr()
              : " " + Messages.count(atLine - line, "line") + " further down";
      throw malformed(
          "malformed JSON"
              + column
              + ": "
              + JARGON.matcher(e.getOriginalMessage()).replaceFirst(""));
    } catch (NutException
        | RowBudget.Exceeded
        | CharConversionException
        | NumberFormatException e) {
      throw malformed(String.valueOf(e.getMessage()));
    }
  }

  /** Where the last row, or the malformed one, began. */
  public long line() {
    return line;
  }

  /** The text of the last line, if rows are read by line, so that the next can follow a failure. */
  public Optional<String> wholeLine() {
    return byLine
        ? Optional.of(new String(lines.bytes(), 0, lines.length(), UTF_8).strip())
        : Optional.empty();
  }

  /** Whether the last row stood alone, and not in an array. */
  public boolean wasOutsideArray() {
    return outsideArray;
  }

  public long bytesRead() {
    return bytes.bytesRead();
  }

  private boolean startLine() throws IOException {
    closeParser();
    bytes.startRow();
    if (!lines.next()) {
      return false;
    }
    linesBeforeParser = lines.number() - 1;
    line = lines.number();
    unreadFrom = 0;
    if (opening && (lines.isCut() || text().startsWith("[") || text().contains("\0"))) {
      readAsStream(0);
    } else if (lines.isCut()) {
      lines.skipRest(bytes::startRow);
      throw new RowBudget.Exceeded();
    } else {
      parser = LENIENT.createParser(lines.bytes(), 0, lines.length());
    }
    return true;
  }

  /**
   * Whether a line that ends inside a value is one of several, and not cut short before the next
   * row.
   */
  private boolean goesOnBelow() throws IOException {
    int next = lines.peek();
    String text = text();
    return " \t\"}],/".indexOf(next) >= 0
        || text.startsWith("[")
        || text.startsWith("/*")
        || (opening && (text.endsWith("[") || text.endsWith(":")));
  }

  /** Without a byte-order mark. A zero character shows UTF-16. */
  private String text() {
    return CharMatcher.anyOf("\ufeff \t\r")
        .trimFrom(new String(lines.bytes(), 0, lines.length(), UTF_8));
  }

  private void readAsStream(int offset) throws IOException {
    closeParser();
    byLine = false;
    parser = LENIENT.createParser(lines.fromThisLineOn(offset));
  }

  private boolean moveToRow(JsonParser json) throws IOException {
    while (true) {
      bytes.startRow();
      boolean outermost = json.getParsingContext().inRoot();
      JsonToken token = json.nextToken();
      if (token == null) {
        return false;
      }
      line = linesBeforeParser + json.currentTokenLocation().getLineNr();
      if (token == JsonToken.START_OBJECT) {
        return true;
      }
      if (token != JsonToken.END_ARRAY && !(token == JsonToken.START_ARRAY && outermost)) {
        throw NutException.invalidInput(
            "a row must be a JSON object, and this one starts with "
                + Messages.quote(json.getText()));
      }
    }
  }

  private NutException malformed(String cause) throws IOException {
    closeParser();
    opening = false;
    return NutException.invalidInput(cause);
  }

  private void closeParser() throws IOException {
    atRow = false;
    if (parser != null) {
      parser.close();
      parser = null;
    }
  }

  @Override
  public void close() throws IOException {
    closeParser();
    bytes.close();
  }
}
