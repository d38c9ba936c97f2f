package io.nut.index.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import io.nut.core.Json;
import io.nut.core.Messages;
import io.nut.core.NutException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The names of a table's columns. */
final class CsvHeader {
  /** A number that is not a year, or a date: no one names a column so. */
  private static final Pattern DATA = Pattern.compile("(?!(19|20)\\d\\d$)[+-]?\\d[\\d.,:/TZ -]*");

  private final List<String> cells;
  private final List<String> names = new ArrayList<>();
  private final int namedColumns;

  CsvHeader(List<String> cells) {
    this.cells = cells;
    Set<String> seen = new HashSet<>();
    int lastNamed = 0;
    for (String cell : cells) {
      String name =
          CharMatcher.whitespace()
              .trimAndCollapseFrom(
                  names.isEmpty() ? cell.replaceFirst("^# (?=\\w)", "") : cell, ' ');
      if (DATA.matcher(name).matches()) {
        throw NutException.invalidInput(
            "this row holds %s, so it looks like data; add a header that names the columns"
                .formatted(Messages.quote(name)));
      }
      names.add(name.isEmpty() ? "column_" + (names.size() + 1) : name);
      lastNamed = name.isEmpty() ? lastNamed : names.size();
      if (!seen.add(names.getLast())) {
        throw NutException.invalidInput(
            "the header has the column " + Messages.quote(name) + " twice");
      }
    }
    this.namedColumns = lastNamed;
  }

  /** Whether a row is the header again, as where two files were joined. */
  boolean isRepeatedBy(List<String> row) {
    return row.size() > 1 && row.equals(cells);
  }

  /** Cells lose the spaces around them, and empty ones are left out. */
  ObjectNode toRow(List<String> values) {
    if (values.size() < namedColumns
        || (values.size() > names.size()
            && CsvLayout.countFilled(values.subList(names.size(), values.size())) > 0)) {
      throw NutException.invalidInput(
          "the row has %s and the header has %d"
              .formatted(Messages.count(values.size(), "column"), namedColumns));
    }
    ObjectNode row = Json.MAPPER.createObjectNode();
    for (int i = 0; i < Math.min(values.size(), names.size()); i++) {
      String value = CharMatcher.whitespace().trimFrom(values.get(i));
      if (!value.isEmpty()) {
        row.put(names.get(i), value.replace("\r\n", "\n"));
      }
    }
    return row;
  }
}
