package io.nut.index.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import com.google.common.base.Utf8;
import com.google.common.io.ByteStreams;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.document.RowBudget;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a table with a header. Each value is text. */
final class CsvRows implements RowReader {
  private static final Pattern TOTAL = Pattern.compile("(?i) *((grand )?totals?|sum):? *");

  private final FilePart part;
  private final InputFile file;
  private final LongFunction<String> places;
  private final Configuration conf;
  private final Consumer<String> notes;
  private final CsvLayout layout;
  private final RowBudget bytes;
  private final Iterator<CsvRecord> records;
  private @Nullable CsvHeader header;
  private @Nullable String totalsPlace;

  private long line = 1;
  private long nextLine = 1;

  CsvRows(FilePart part, Configuration conf, Consumer<String> notes) throws IOException {
    this.part = part;
    this.file = part.file();
    this.places = part.places(conf);
    this.conf = conf;
    this.notes = notes;
    this.layout = layoutOf(file, conf);
    if (part.start() > 0) {
      try (CsvRows first = new CsvRows(file.whole(), conf, note -> {})) {
        this.header = first.readHeader();
      }
    }
    this.bytes = new RowBudget(part.open(conf));
    this.records =
        layout
            .reader()
            .allowUnclosedQuote(false)
            .skipEmptyLines(false)
            .ofCsvRecord(new UnicodeReader(bytes))
            .iterator();
  }

  static CsvLayout layoutOf(InputFile file, Configuration conf) throws IOException {
    try (Reader text =
        new UnicodeReader(ByteStreams.limit(file.open(conf), 8L * CsvLayout.SAMPLE_CHARACTERS))) {
      CharBuffer sample = CharBuffer.allocate(CsvLayout.SAMPLE_CHARACTERS);
      while (sample.hasRemaining() && text.read(sample) >= 0) {}
      return CsvLayout.detect(sample.flip().toString());
    } catch (CharacterCodingException e) {
      throw notUnicode(file, conf);
    }
  }

  @Override
  public @Nullable ObjectNode next() {
    header = header != null ? header : readHeader();
    for (List<String> cells = nextCells(); header != null && cells != null; cells = nextCells()) {
      if (!header.isRepeatedBy(cells)) {
        totalsPlace = part.endsFile() && isTotals(cells) ? place() : null;
        try {
          return header.toRow(cells);
        } catch (NutException e) {
          throw new BadRow(e.at(place()), layout.toLine(cells));
        }
      }
    }
    if (totalsPlace != null) {
      throw NutException.invalidInput(
              "the last row looks like a row of totals; remove it or, if it is a document, move it up")
          .at(totalsPlace);
    }
    return null;
  }

  /** Null if the file has no rows. */
  private @Nullable CsvHeader readHeader() {
    List<String> cells = nextCells();
    for (int title = 0; cells != null && title < layout.titleRows(); title++, cells = nextCells()) {
      notes.accept(
          "%s: read as a title above the header: %s"
              .formatted(place(), Messages.quote(cells.getFirst())));
    }
    try {
      return cells == null ? null : new CsvHeader(cells);
    } catch (NutException e) {
      throw e.at(place());
    }
  }

  private static boolean isTotals(List<String> cells) {
    return TOTAL.matcher(cells.getFirst()).matches()
        && cells.stream()
            .skip(1)
            .allMatch(CharMatcher.forPredicate(Character::isLetter)::matchesNoneOf);
  }

  /** The next row that is not empty. */
  private @Nullable List<String> nextCells() {
    try {
      bytes.startRow();
      while (records.hasNext()) {
        CsvRecord record = records.next();
        List<String> cells = layout.cellsOf(record);
        line = record.getStartingLineNumber();
        nextLine = line + 1;
        for (String cell : cells) {
          nextLine += cell.indexOf('\n') < 0 ? 0 : CharMatcher.is('\n').countIn(cell);
        }
        if (!cells.stream().allMatch(String::isBlank)) {
          return cells;
        }
        bytes.startRow();
      }
      return null;
    } catch (CsvParseException | UncheckedIOException e) {
      line = nextLine;
      throw switch (Throwables.getRootCause(e)) {
        case CharacterCodingException coding -> notUnicode(file, conf);
        case RowBudget.Exceeded exceeded ->
            NutException.invalidInput(exceeded.getMessage() + ", or a quote is never closed")
                .at(place());
        case IOException io -> file.whole().unreadable(io);
        case Throwable other ->
            NutException.invalidInput("malformed CSV: " + other.getMessage()).at(place());
      };
    }
  }

  /** A decoder reads ahead and knows no lines, so the file is read again to find the line. */
  private static NutException notUnicode(InputFile file, Configuration conf) {
    try (BufferedReader text =
        new BufferedReader(new InputStreamReader(file.open(conf), StandardCharsets.ISO_8859_1))) {
      long good =
          text.lines()
              .takeWhile(each -> Utf8.isWellFormed(each.getBytes(StandardCharsets.ISO_8859_1)))
              .count();
      return NutException.invalidInput(
              "the text is not UTF-8; save the file with the UTF-8 encoding")
          .at(file.name() + ", line " + (good + 1));
    } catch (IOException e) {
      return file.whole().unreadable(e);
    }
  }

  @Override
  public String place() {
    return places.apply(line);
  }

  @Override
  public long bytesRead() {
    return bytes.bytesRead();
  }

  @Override
  public Dialect dialect() {
    return switch (layout.separator()) {
      case ',' -> Dialect.COMMA_TABLE;
      case ';' -> Dialect.SEMICOLON_TABLE;
      default -> Dialect.OTHER_TABLE;
    };
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
