package io.nut.lucene.analysis;

import io.nut.core.schema.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.index.Term;

/**
 * A term of a query's text.
 *
 * @param overlaps whether it shares its position with the token before, as a CJK pair does
 */
public record Token(Term term, int position, boolean overlaps) {
  public static List<Token> analyze(Schema schema, String field, String text) {
    return analyze(schema.spec(field).analyzer(), field, text);
  }

  static List<Token> analyze(String analyzer, String field, String text) {
    List<Token> tokens = new ArrayList<>();
    try (TokenStream stream = Analyzers.named(analyzer).tokenStream(field, text)) {
      TermToBytesRefAttribute bytes = stream.getAttribute(TermToBytesRefAttribute.class);
      PositionIncrementAttribute step = stream.addAttribute(PositionIncrementAttribute.class);
      stream.reset();
      int position = -1;
      while (stream.incrementToken()) {
        position += step.getPositionIncrement();
        tokens.add(
            new Token(
                new Term(field, bytes.getBytesRef()), position, step.getPositionIncrement() == 0));
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return tokens;
  }
}
