package io.nut.index.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.document.JsonScanner;
import java.io.IOException;
import java.util.Map;
import java.util.function.LongFunction;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads a file of JSON objects, or a part of one. */
final class JsonRows implements RowReader {
  private final FilePart part;
  private final LongFunction<String> places;
  private final JsonScanner scanner;
  private long rows;
  private @Nullable String wrappedList;

  JsonRows(FilePart part, Configuration conf) throws IOException {
    this.part = part;
    this.places = part.places(conf);
    this.scanner =
        part.start() > 0 && !part.inArray()
            ? JsonScanner.ofLaterLines(part.open(conf))
            : new JsonScanner(part.open(conf));
  }

  @Override
  public @Nullable ObjectNode next() {
    ObjectNode row;
    try {
      row = scanner.next();
    } catch (NutException e) {
      throw scanner
          .wholeLine()
          .<RuntimeException>map(text -> new BadRow(e.at(place()), text))
          .orElseGet(() -> e.at(place()));
    } catch (IOException e) {
      throw part.unreadable(e);
    }
    if (row == null) {
      refuseWrapper();
    } else if (++rows == 1 && scanner.wasOutsideArray() && !part.file().isNamedLines()) {
      wrappedList = listOfObjectsIn(row);
    }
    return row;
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
    if (rows == 1 && wrappedList != null && part.start() == 0 && part.endsFile()) {
      throw NutException.invalidInput(
              "the file is one object with a list under %s; save that list alone to index its items, or put the object in [ ] to index it whole"
                  .formatted(Messages.quote(wrappedList)))
          .at(part.file().name());
    }
  }

  @Override
  public String place() {
    return places.apply(scanner.line());
  }

  @Override
  public long bytesRead() {
    return scanner.bytesRead();
  }

  @Override
  public Dialect dialect() {
    return Dialect.JSON;
  }

  @Override
  public void close() throws IOException {
    scanner.close();
  }
}
