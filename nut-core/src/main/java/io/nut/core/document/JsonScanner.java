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
  private boolean sawLine;
  private long linesBeforeParser;
  private long line = 1;

  public JsonScanner(InputStream in) {
    this.bytes = new RowBudget(in);
    this.lines = new ByteLines(bytes, Limits.DOCUMENT_BYTES);
  }

  /**
   * Null at the end.
   *
   * @throws NutException for a malformed row, without its place
   */
  public @Nullable ObjectNode next() throws IOException {
    boolean inRow = false;
    try {
      while (parser == null || !moveToRow(parser)) {
        if (!byLine || !startLine()) {
          return null;
        }
      }
      inRow = true;
      return (ObjectNode) RowParser.readTree(parser);
    } catch (JsonProcessingException e) {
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
    return requireNonNull(parser).getParsingContext().inRoot();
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
    if (lines.isCut() && sawLine) {
      lines.skipRest(bytes::startRow);
      throw new RowBudget.Exceeded();
    }
    byLine = !lines.isCut() && !continuesOnNextLine();
    parser =
        byLine
            ? LENIENT.createParser(lines.bytes(), 0, lines.length())
            : LENIENT.createParser(lines.fromThisLineOn());
    return true;
  }

  /** Judges by a line's ends: it opens an array or a comment, is indented JSON, or is UTF-16. */
  private boolean continuesOnNextLine() {
    byte[] text = lines.bytes();
    int first = 0;
    int last = lines.length() - 1;
    // The bytes of a byte-order mark are negative, so it is passed over like a space.
    while (first <= last && text[first] <= ' ' && text[first] != 0) {
      first++;
    }
    while (last > first && text[last] <= ' ') {
      last--;
    }
    if (first > last) {
      return false;
    }
    boolean opening = !sawLine;
    sawLine = true;
    char end = (char) text[last];
    boolean wide = text[first] == 0 || (first + 1 < lines.length() && text[first + 1] == 0);
    return end == '{'
        || end == '['
        || (text[first] == '/' && end != '/')
        || (opening && (wide || text[first] == '[' || end == ',' || end == ':'));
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
    return NutException.invalidInput(cause);
  }

  private void closeParser() throws IOException {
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
