package io.nut.index.input;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.core.Json;
import io.nut.core.Messages;
import io.nut.core.NutException;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads objects that follow one another, as in JSON Lines, or that stand in arrays. */
final class JsonRows implements RowReader {
  private static final ObjectReader TREES =
      Json.MAPPER
          .reader()
          .with(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
          .withFeatures(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS);

  /** The parts of Jackson's messages that are addressed to programmers. */
  private static final Pattern JARGON =
      Pattern.compile(
          "(?s)( \\((start marker|for \\w+ starting) at|[:,] (enable|from) `| for `ObjectNode`).*");

  private final FilePart part;
  private final Configuration conf;
  private final RowBudget bytes;
  private final JsonParser parser;
  private long line = 1;
  private long rows;
  private @Nullable String wrappedList;

  JsonRows(FilePart part, Configuration conf) throws IOException {
    this.part = part;
    this.conf = conf;
    this.bytes = new RowBudget(part.open(conf));
    this.parser = TREES.createParser(bytes);
  }

  @Override
  public @Nullable ObjectNode next() {
    boolean inRow = false;
    try {
      if (!moveToRow()) {
        refuseWrapper();
        return null;
      }
      inRow = true;
      ObjectNode row = TREES.readTree(parser);
      if (++rows == 1 && parser.getParsingContext().inRoot() && !part.file().isNamedLines()) {
        wrappedList = listOfObjectsIn(row);
      }
      return row;
    } catch (JsonProcessingException e) {
      JsonLocation at = requireNonNullElse(e.getLocation(), parser.currentLocation());
      line = inRow ? line : at.getLineNr();
      String column =
          at.getLineNr() == line
              ? " at column " + at.getColumnNr()
              : " " + Messages.count(at.getLineNr() - line, "line") + " further down";
      throw malformed(
          "malformed JSON"
              + column
              + ": "
              + JARGON.matcher(e.getOriginalMessage()).replaceFirst(""));
    } catch (RowBudget.Exceeded | CharConversionException | NumberFormatException e) {
      throw malformed(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw part.unreadable(e);
    }
  }

  private boolean moveToRow() throws IOException {
    while (true) {
      bytes.startRow();
      boolean outermost = parser.getParsingContext().inRoot();
      JsonToken token = parser.nextToken();
      if (token == null) {
        return false;
      }
      line = parser.currentTokenLocation().getLineNr();
      if (token == JsonToken.START_OBJECT) {
        return true;
      }
      if (token != JsonToken.END_ARRAY && !(token == JsonToken.START_ARRAY && outermost)) {
        throw malformed(
            "a row must be a JSON object, and this one starts with "
                + Messages.quote(parser.getText()));
      }
    }
  }

  private static @Nullable String listOfObjectsIn(ObjectNode row) {
    return row.propertyStream()
        .filter(property -> property.getValue().path(0).isObject())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
  }

  /** An answer such as {"data": [...]} is as likely to be a list of documents as one document. */
  private void refuseWrapper() {
    if (rows == 1 && wrappedList != null && part.isWholeFile()) {
      throw malformed(
          "the file is one object with a list under %s; save that list alone to index its items, or put the object in [ ] to index it whole"
              .formatted(Messages.quote(wrappedList)));
    }
  }

  private NutException malformed(String cause) {
    return NutException.invalidInput(cause).at(place());
  }

  @Override
  public String place() {
    return part.place(line, conf);
  }

  @Override
  public long bytesRead() {
    return bytes.bytesRead();
  }

  @Override
  public Dialect dialect() {
    return Dialect.JSON;
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
