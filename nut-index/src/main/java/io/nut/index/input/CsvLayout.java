package io.nut.index.input;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How a table was saved, as its first rows show.
 *
 * @param titleRows how many rows with content stand above the header
 * @param quotesSpanCells whether separators and line breaks may stand inside quotes. In most TSV
 *     they may not, and a quote is then only text unless it encloses its whole cell.
 */
record CsvLayout(char separator, int titleRows, boolean quotesSpanCells) {
  static final int SAMPLE_CHARACTERS = 1 << 16;

  private static final String SEPARATORS = "\t;|,";
  private static final int SAMPLE_ROWS = 1000;
  private static final char NOT_A_CHARACTER = '\uffff';
  private static final Pattern COMMENTED_NAME = Pattern.compile("(# )? ?[\\w-]+");

  /** The separator is the one under which most rows are as wide as a header of several columns. */
  static CsvLayout detect(String sample) {
    CsvLayout best = new CsvLayout(',', 0, true);
    long bestScore = 0;
    for (int i = 0; i < SEPARATORS.length(); i++) {
      char separator = SEPARATORS.charAt(i);
      for (boolean spanning : separator == '\t' ? List.of(false, true) : List.of(true)) {
        List<List<String>> rows = new CsvLayout(separator, 0, spanning).firstRows(sample);
        int titleRows = countTitleRows(rows);
        int width = rows.isEmpty() ? 0 : rows.get(titleRows).size();
        long fitting = rows.stream().skip(titleRows).filter(row -> row.size() == width).count();
        // The sample may end in the middle of a row.
        boolean ragged =
            fitting < rows.size() - titleRows - (sample.length() == SAMPLE_CHARACTERS ? 1 : 0);
        long score = width < 2 || (ragged && !spanning) ? 0 : fitting * SAMPLE_CHARACTERS + width;
        if (score > bestScore) {
          best = new CsvLayout(separator, titleRows, spanning);
          bestScore = score;
        }
      }
    }
    return best;
  }

  List<String> cellsOf(CsvRecord record) {
    return quotesSpanCells
        ? record.getFields()
        : record.getFields().stream().map(CsvLayout::unquote).toList();
  }

  private static String unquote(String cell) {
    String text = cell.strip();
    if (text.length() < 2 || !text.startsWith("\"") || !text.endsWith("\"")) {
      return cell;
    }
    String inside = text.substring(1, text.length() - 1);
    return inside.replace("\"\"", "").contains("\"") ? cell : inside.replace("\"\"", "\"");
  }

  /** Rows of any width come through, for the caller to judge. */
  CsvReader.CsvReaderBuilder reader() {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .quoteCharacter(quotesSpanCells ? '"' : NOT_A_CHARACTER)
        .trimWhitespacesAroundQuotes(true)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
  }

  /** The cells as a row of such a table. */
  String toLine(List<String> cells) {
    StringWriter line = new StringWriter();
    CsvWriter.builder().fieldSeparator(separator).bufferSize(0).build(line).writeRecord(cells);
    return line.toString().stripTrailing();
  }

  static long countFilled(List<String> cells) {
    return cells.stream().filter(cell -> !cell.isBlank()).count();
  }

  private List<List<String>> firstRows(String sample) {
    List<List<String>> rows = new ArrayList<>();
    try {
      reader().allowUnclosedQuote(true).ofCsvRecord(sample).stream()
          .map(this::cellsOf)
          .filter(cells -> countFilled(cells) > 0)
          .limit(SAMPLE_ROWS)
          .forEach(rows::add);
    } catch (CsvParseException e) {
      // The rows so far decide. If this is the separator, reading the file reports the mistake.
      return rows;
    }
    return rows;
  }

  private static int countTitleRows(List<List<String>> rows) {
    List<List<String>> byFill =
        rows.stream().sorted(Comparator.comparingLong(CsvLayout::countFilled)).toList();
    int titles = 0;
    while (titles < rows.size() - 1
        && isTitle(rows.get(titles), rows.get(titles + 1), byFill.get(byFill.size() * 3 / 4))) {
      titles++;
    }
    return titles;
  }

  /** A comment, a line of text, or a spreadsheet's row that is mostly empty. */
  private static boolean isTitle(List<String> row, List<String> next, List<String> usual) {
    String first = row.getFirst();
    if (first.startsWith("# ")) {
      return row.size() != usual.size()
          || !row.stream().allMatch(COMMENTED_NAME.asMatchPredicate());
    }
    if (first.isBlank() || countFilled(row) * 2 > countFilled(usual)) {
      return false;
    }
    // One word above "Hello, world" names the only column, whose commas are not quoted.
    boolean aboveProse = row.size() == 1 && !first.contains(" ") && next.getLast().startsWith(" ");
    return !aboveProse && (countFilled(row) == 1 || row.size() >= usual.size());
  }
}
