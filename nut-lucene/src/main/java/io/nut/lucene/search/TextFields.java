package io.nut.lucene.search;

import io.nut.core.schema.Companion;
import io.nut.core.schema.Schema;
import io.nut.lucene.analysis.Thesaurus;
import io.nut.lucene.analysis.Token;
import io.nut.lucene.shard.Manifest;
import java.util.List;

/** How one generation's text is analyzed. Thread-safe. */
record TextFields(Schema schema, Thesaurus thesaurus, boolean hasWrittenWords) {
  TextFields(Manifest manifest) {
    this(
        manifest.generation().schema(),
        new Thesaurus(manifest.generation().schema()),
        manifest.writtenWords());
  }

  List<Token> analyze(String field, String text) {
    return Token.analyze(schema, field, text);
  }

  /** The indexed field with a text field's words unstemmed, if the generation has one. */
  String asWritten(String field) {
    return hasWrittenWords && Companion.WORDS.existsFor(schema.spec(field))
        ? Companion.WORDS.of(field)
        : field;
  }
}
