package io.nut.core.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import io.nut.core.Json;
import io.nut.core.NutException;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentParserTest {
  private static final Map<String, FieldSpec> FIELDS =
      ImmutableMap.of(
          "release_year",
          FieldSpec.of(FieldType.LONG),
          "tag",
          FieldSpec.of(FieldType.KEYWORD),
          "d",
          FieldSpec.of(FieldType.DATE));

  @Test
  void aNumberAndItsTextAreOneIdButLeadingZerosStay() {
    assertThat(
            Stream.of("7", "\"7\"", "7.0", "\"007\"")
                .map(id -> parse(List.of("id"), "{\"id\":" + id + "}").id()))
        .containsExactly("7", "7", "7", "007");
  }

  @Test
  void partsOfACompositeIdCannotRunTogether() {
    List<String> id = List.of("a", "b");
    assertThat(parse(id, "{\"a\":\"x|\",\"b\":\"y\"}").id())
        .isNotEqualTo(parse(id, "{\"a\":\"x\",\"b\":\"|y\"}").id());
  }

  @Test
  void aDerivedIdDependsOnContentAndNotOnItsSpelling() {
    String id = parse(List.of(), "{\"tag\":\"a\",\"release_year\":2008}").id();
    assertThat(parse(List.of(), "{\"Release Year\":\"2008.0\",\"tag\":\"a\"}").id()).isEqualTo(id);
    assertThat(parse(List.of(), "{\"tag\":\"b\",\"release_year\":2008}").id()).isNotEqualTo(id);
  }

  @Test
  void typedValuesAreStoredPlainlyAndOthersAsTheyCame() {
    Document document =
        parse(
            List.of("id"),
            "{\"ID\":1,\"releaseYear\":[\"2008.0\",\"n/a\"],\"d\":\"25.03.2024\",\"other\":{\"x\":1.10}}");
    assertThat(new String(document.toBytes(), UTF_8))
        .isEqualTo(
            "{\"id\":1,\"release_year\":[2008,null],\"d\":\"2024-03-25\",\"other\":{\"x\":1.10}}");
    assertThat(document.values().get("release_year")).containsExactly(new Value.Numeric(2008));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"id":1,"release_year":9223372036854775808} | field 'release_year': '9223372036854775808' is not a whole number
          {"id":1,"release_year":1e999999999}         | is not a whole number
          {"id":1,"release_year":1.5}                 | is not a whole number
          {"id":1,"tag":{"a":1}}                      | field 'tag': expected a keyword value, found an object
          {"id":1,"d":"soon"}                         | field 'd': 'soon' is not a date
          {"tag":"a"}                                 | the id field 'id' has no value
          {"id":[1]}                                  | must hold one string or number
          {"id":"a\\u0000"}                           | zero character
          {"id":"\\ud800"}                            | half of a surrogate pair
          """)
  void badValuesAreRefusedByName(String json, String message) {
    assertThatThrownBy(() -> parse(List.of("id"), json))
        .isInstanceOf(NutException.class)
        .hasMessageContaining(message);
  }

  private static Document parse(List<String> id, String json) {
    return new DocumentParser(new Schema(id, FIELDS, null, List.of()))
        .parse(Json.read(json.getBytes(UTF_8), ObjectNode.class));
  }
}
