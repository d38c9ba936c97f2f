package io.nut.index.infer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.schema.Schema;
import io.nut.index.input.InputFile;
import io.nut.index.input.RowReader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Settles a build's schema and id, reading the input only as far as that needs. */
public final class SchemaChoice {

  private static final int ROWS_BETWEEN_REPORTS = 4096;

  private final List<InputFile> files;
  private final Configuration conf;
  private final Consumer<String> notes;
  private final DoubleConsumer progress;

  /** {@code progress} is told the fraction of the input read. */
  public SchemaChoice(
      List<InputFile> files, Configuration conf, Consumer<String> notes, DoubleConsumer progress) {
    this.files = files;
    this.conf = conf;
    this.notes = notes;
    this.progress = progress;
  }

  /**
   * Completes {@code known}, or infers a schema if there is none.
   *
   * @param idFields take the place of the schema's, unless there are none
   */
  public Schema settle(@Nullable Schema known, List<String> idFields) throws IOException {
    // Every file is opened first, so that a bad header or an unreadable file fails the build at
    // once.
    Survey firstRows = survey(1, notes);
    if (known != null && (!idFields.isEmpty() || !known.id().isEmpty())) {
      return idFields.isEmpty() ? known : known.withId(spelledAs(known, idFields));
    }
    Survey survey =
        known != null && firstRows.find(Schema.DEFAULT_ID).isPresent()
            ? firstRows
            : survey(Long.MAX_VALUE, note -> {});
    List<String> id =
        idFields.isEmpty()
            ? defaultId(survey)
            : idFields.stream().map(name -> column(survey, name)).toList();
    if (known != null) {
      return known.withId(id.isEmpty() ? id : spelledAs(known, List.of(Schema.DEFAULT_ID)));
    }
    if (survey.rows() == 0) {
      throw NutException.invalidInput(
          files.getFirst().name()
              + ": there are no rows to infer a schema from; give a --schema to make an empty index");
    }
    return survey.inferSchema(id, notes);
  }

  private List<String> defaultId(Survey survey) {
    Optional<String> id = survey.find(Schema.DEFAULT_ID);
    if (id.isEmpty() && survey.rows() > 0) {
      List<String> unique = survey.possibleIds();
      String checked =
          survey.rows() > ColumnProfile.REMEMBERED_VALUES
              ? " in the first " + Messages.count(ColumnProfile.REMEMBERED_VALUES, "row")
              : "";
      notes.accept(
          "No field is named id, so ids are derived from content and identical rows count once. "
              + (unique.isEmpty()
                  ? "No column is unique."
                  : "Unique"
                      + checked
                      + ", and so fit for --id: "
                      + String.join(", ", unique)
                      + "."));
    }
    return id.stream().toList();
  }

  private static List<String> spelledAs(Schema schema, List<String> names) {
    Set<String> fields = schema.fields().keySet();
    return names.stream()
        .map(name -> fields.contains(name) ? name : Survey.findLoosely(name, fields).orElse(name))
        .toList();
  }

  private static String column(Survey survey, String name) {
    return survey.rows() == 0
        ? name
        : survey
            .find(name)
            .orElseThrow(() ->
                NutException.invalidInput(
                    "--id: " + Messages.unknown("field", name, survey.columnNames())));
  }

  private Survey survey(long rowsPerFile, Consumer<String> readingNotes) throws IOException {
    Survey survey = new Survey();
    double total = files.stream().mapToLong(InputFile::bytes).sum();
    long done = 0;
    for (InputFile file : files) {
      try (RowReader reader = file.whole().read(conf, readingNotes)) {
        ObjectNode row;
        for (long rows = 0; rows < rowsPerFile && (row = reader.next()) != null; rows++) {
          survey.see(row, reader);
          if (rows % ROWS_BETWEEN_REPORTS == ROWS_BETWEEN_REPORTS - 1) {
            progress.accept((done + Math.min(reader.bytesRead(), file.bytes())) / total);
          }
        }
      }
      done += file.bytes();
    }
    return survey;
  }
}
