package io.nut.index.input;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.util.ArrayList;
import java.util.List;

/**
 * How a table was saved, as its first rows show.
 *
 * @param titleRows how many rows with content stand above the header
 */
record CsvLayout(char separator, int titleRows) {
  static final int SAMPLE_CHARACTERS = 1 << 16;

  private static final String SEPARATORS = "\t;|,";
  private static final int SAMPLE_ROWS = 100;

  /** The separator is the one under which most rows are as wide as a header of several columns. */
  static CsvLayout detect(String sample) {
    CsvLayout best = new CsvLayout(',', 0);
    long bestScore = 0;
    for (int i = 0; i < SEPARATORS.length(); i++) {
      List<List<String>> rows = sample(sample, SEPARATORS.charAt(i));
      int titleRows = countTitleRows(rows);
      int width = rows.isEmpty() ? 0 : rows.get(titleRows).size();
      long fitting = rows.stream().skip(titleRows).filter(row -> row.size() == width).count();
      long score = width < 2 ? 0 : fitting * SAMPLE_CHARACTERS + width;
      if (score > bestScore) {
        best = new CsvLayout(SEPARATORS.charAt(i), titleRows);
        bestScore = score;
      }
    }
    return best;
  }

  /** Rows of any width come through, for the caller to judge. */
  static CsvReader.CsvReaderBuilder reader(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .trimWhitespacesAroundQuotes(true)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
  }

  static long countFilled(List<String> cells) {
    return cells.stream().filter(cell -> !cell.isBlank()).count();
  }

  private static List<List<String>> sample(String sample, char separator) {
    List<List<String>> rows = new ArrayList<>();
    try {
      reader(separator).allowUnclosedQuote(true).ofCsvRecord(sample).stream()
          .map(CsvRecord::getFields)
          .filter(cells -> countFilled(cells) > 0)
          .limit(SAMPLE_ROWS)
          .forEach(rows::add);
    } catch (CsvParseException e) {
      // The rows so far decide. If this is the separator, reading the file reports the mistake.
      return rows;
    }
    return rows;
  }

  /** A title starts in the first column and fills at most half as many cells as a usual row. */
  private static int countTitleRows(List<List<String>> rows) {
    long[] filled = rows.stream().mapToLong(CsvLayout::countFilled).sorted().toArray();
    int titles = 0;
    while (titles < rows.size() - 1) {
      List<String> row = rows.get(titles);
      boolean sparse =
          !row.getFirst().isBlank() && countFilled(row) * 2 <= filled[filled.length * 3 / 4];
      if (!sparse && !row.getFirst().startsWith("# ")) {
        break;
      }
      titles++;
    }
    return titles;
  }
}
