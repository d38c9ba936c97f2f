package io.nut.core.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nut.core.Json;
import io.nut.core.NutException;
import io.nut.core.document.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
  private static final String YAML =
      """
      id: [a, "b: c"]
      fields:
        title: {type: text, boost: 2.5}
        body: {type: text, analyzer: english}
        "null": keyword
        tags: {type: text, keyword: true, sort: exact, split: "|"}
        published: {type: date, format: day-first}
      synonyms:
        - "tv, television"
        - "nyc => new york, big apple"
      levels: {field: published, ages: [30d, 1y]}
      """;

  @TempDir Path folder;

  @Test
  void printsAsItIsReadAndSurvivesZooKeeper() throws IOException {
    Schema schema = read(YAML);
    assertThat(schema.toYaml()).isEqualTo(YAML);
    assertThat(Json.read(Json.write(schema), Schema.class)).isEqualTo(schema);
  }

  @Test
  void levelsCountBackFromTheNewestAndPutMissingValuesLast() throws IOException {
    Schema schema = read("{fields: {n: long}, levels: {field: n, ages: [10, 100]}}");
    List<Long> bounds = schema.levelBounds(1000);
    assertThat(
            LongStream.of(1000, 990, 989, 900, 899)
                .map(n -> schema.levelOf(Map.of("n", List.of(new Value.Numeric(n))), bounds)))
        .containsExactly(1L, 1L, 2L, 2L, 3L);
    assertThat(schema.levelOf(Map.of(), bounds)).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {fields: {a: txt}}                    | at fields.a: unknown type 'txt'; did you mean 'text'?
          {fields: {a: {type: text, bost: 2}}}  | unknown key 'bost'; did you mean 'boost'?
          {fields: {a: text}, level: x}         | unknown key 'level'; did you mean 'levels'?
          {feilds: {a: text}}                   | unknown key 'feilds'; did you mean 'fields'?
          {fields: {a: {type: long, boost: 2}}} | for text fields
          {fields: {a: }}                       | needs a type
          {fields: {a: text, a: long}}          | Duplicate field 'a'
          {fields: {a: text}, levels: {field: a, ages: [1]}}       | need a date or number field
          {fields: {a: date}, levels: {field: a, ages: [30]}}      | needs a unit
          {fields: {a: date}, levels: {field: a, ages: [1y, 30d]}} | must rise
          {fields: {a: {type: long, sort: exact}}} | sorts by its value
          {fields: {a: text}, synonyms: [tv, telly]} | 'tv' is no line of synonyms
          {fields: [a                           | line 1
          ``                                    | schema.yaml
          """)
  void mistakesNameTheFileAndTheCause(String yaml, String message) {
    assertThatThrownBy(() -> read(yaml))
        .isInstanceOf(NutException.class)
        .hasMessageContainingAll("schema.yaml", message);
  }

  private Schema read(String yaml) throws IOException {
    return Schema.read(Files.writeString(folder.resolve("schema.yaml"), yaml));
  }
}
