package io.nut.lucene.analysis;

import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.icu.ICUFoldingFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;

/**
 * Unicode words without case, accents or a possessive 's. Chinese, Japanese and Korean give each
 * character and each adjacent pair, so any character is found and adjacent ones rank higher.
 */
final class FoldingAnalyzer extends Analyzer {
  private static final int ALL_CJK =
      CJKBigramFilter.HAN
          | CJKBigramFilter.HIRAGANA
          | CJKBigramFilter.KATAKANA
          | CJKBigramFilter.HANGUL;

  private final UnaryOperator<TokenStream> lastStep;

  private FoldingAnalyzer(UnaryOperator<TokenStream> lastStep) {
    this.lastStep = lastStep;
  }

  static Analyzer standard() {
    return new FoldingAnalyzer(UnaryOperator.identity());
  }

  /** Also drops English stop words and reduces words to their stems. */
  static Analyzer english() {
    return new FoldingAnalyzer(words ->
        new PorterStemFilter(new StopFilter(words, EnglishAnalyzer.ENGLISH_STOP_WORDS_SET)));
  }

  @Override
  protected TokenStreamComponents createComponents(String field) {
    Tokenizer words = new StandardTokenizer();
    TokenStream folded = normalize(field, new EnglishPossessiveFilter(words));
    return new TokenStreamComponents(
        words, lastStep.apply(new CJKBigramFilter(folded, ALL_CJK, /* outputUnigrams= */ true)));
  }

  @Override
  protected TokenStream normalize(String field, TokenStream words) {
    return new ICUFoldingFilter(words);
  }
}
