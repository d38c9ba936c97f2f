package io.nut.lucene.analysis;

import com.google.common.collect.ImmutableMap;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.schema.FieldSpec;
import io.nut.core.schema.Schema;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.DelegatingAnalyzerWrapper;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.bn.BengaliAnalyzer;
import org.apache.lucene.analysis.br.BrazilianAnalyzer;
import org.apache.lucene.analysis.ca.CatalanAnalyzer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.da.DanishAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.et.EstonianAnalyzer;
import org.apache.lucene.analysis.eu.BasqueAnalyzer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.fi.FinnishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.ga.IrishAnalyzer;
import org.apache.lucene.analysis.gl.GalicianAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.hu.HungarianAnalyzer;
import org.apache.lucene.analysis.hy.ArmenianAnalyzer;
import org.apache.lucene.analysis.id.IndonesianAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.lt.LithuanianAnalyzer;
import org.apache.lucene.analysis.lv.LatvianAnalyzer;
import org.apache.lucene.analysis.nl.DutchAnalyzer;
import org.apache.lucene.analysis.no.NorwegianAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.sr.SerbianAnalyzer;
import org.apache.lucene.analysis.sv.SwedishAnalyzer;
import org.apache.lucene.analysis.ta.TamilAnalyzer;
import org.apache.lucene.analysis.th.ThaiAnalyzer;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;
import org.apache.lucene.util.BytesRef;

/** The analyzers that a schema can name. They are shared, and live as long as the process. */
public final class Analyzers {
  /** Keeps a phrase from matching across two values of a list. */
  public static final int GAP_BETWEEN_VALUES = 1024;

  private static final Map<String, Supplier<Analyzer>> FACTORIES =
      ImmutableMap.<String, Supplier<Analyzer>>builder()
          .put(FieldSpec.STANDARD_ANALYZER, FoldingAnalyzer::standard)
          .put("english", FoldingAnalyzer::english)
          .put("arabic", ArabicAnalyzer::new)
          .put("armenian", ArmenianAnalyzer::new)
          .put("basque", BasqueAnalyzer::new)
          .put("bengali", BengaliAnalyzer::new)
          .put("brazilian", BrazilianAnalyzer::new)
          .put("bulgarian", BulgarianAnalyzer::new)
          .put("catalan", CatalanAnalyzer::new)
          .put("czech", CzechAnalyzer::new)
          .put("danish", DanishAnalyzer::new)
          .put("dutch", DutchAnalyzer::new)
          .put("estonian", EstonianAnalyzer::new)
          .put("finnish", FinnishAnalyzer::new)
          .put("french", FrenchAnalyzer::new)
          .put("galician", GalicianAnalyzer::new)
          .put("german", GermanAnalyzer::new)
          .put("greek", GreekAnalyzer::new)
          .put("hindi", HindiAnalyzer::new)
          .put("hungarian", HungarianAnalyzer::new)
          .put("indonesian", IndonesianAnalyzer::new)
          .put("irish", IrishAnalyzer::new)
          .put("italian", ItalianAnalyzer::new)
          .put("latvian", LatvianAnalyzer::new)
          .put("lithuanian", LithuanianAnalyzer::new)
          .put("norwegian", NorwegianAnalyzer::new)
          .put("persian", PersianAnalyzer::new)
          .put("portuguese", PortugueseAnalyzer::new)
          .put("romanian", RomanianAnalyzer::new)
          .put("russian", RussianAnalyzer::new)
          .put("serbian", SerbianAnalyzer::new)
          .put("spanish", SpanishAnalyzer::new)
          .put("swedish", SwedishAnalyzer::new)
          .put("tamil", TamilAnalyzer::new)
          .put("thai", ThaiAnalyzer::new)
          .put("turkish", TurkishAnalyzer::new)
          .buildOrThrow();
  private static final Map<String, Analyzer> MADE = new ConcurrentHashMap<>();

  private Analyzers() {}

  public static Analyzer named(String name) {
    Supplier<Analyzer> factory = FACTORIES.get(name);
    if (factory == null) {
      throw NutException.invalidInput(Messages.unknown("analyzer", name, FACTORIES.keySet()));
    }
    return MADE.computeIfAbsent(name, unused -> factory.get());
  }

  /** Text without case or accents, and otherwise whole. */
  public static BytesRef fold(String text) {
    return named(FieldSpec.STANDARD_ANALYZER).normalize("", text);
  }

  /** Refuses a schema that names an analyzer which does not exist. */
  public static void check(Schema schema) {
    for (String field : schema.textFields()) {
      try {
        named(schema.spec(field).analyzer());
      } catch (NutException e) {
        throw e.at("schema field " + Messages.quote(field));
      }
    }
  }

  /** Analyzes each text field as the schema says. The caller closes it. */
  public static Analyzer forIndexing(Schema schema) {
    return new DelegatingAnalyzerWrapper(Analyzer.PER_FIELD_REUSE_STRATEGY) {
      @Override
      protected Analyzer getWrappedAnalyzer(String field) {
        return named(schema.spec(field).analyzer());
      }

      @Override
      public int getPositionIncrementGap(String field) {
        return GAP_BETWEEN_VALUES;
      }
    };
  }
}
