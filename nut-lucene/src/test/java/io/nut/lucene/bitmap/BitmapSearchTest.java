package io.nut.lucene.bitmap;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.nut.core.query.Query.NumericRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.AnalyzerWrapper;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KeywordField;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.TopScoreDocCollector;
import org.apache.lucene.search.TopScoreDocCollectorManager;
import org.apache.lucene.search.Weight;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.FixedBitSet;

/** Holds bitmaps to Lucene's own scorers, over segments of several windows and of none. */
class BitmapSearchTest {
  private static final List<Integer> SEGMENT_SIZES =
      List.of(2 * Window.DOCUMENTS + 77, Window.DOCUMENTS, 300);
  private static final int VOCABULARY = 2000;
  private static final List<BitmapSearch.Segment> SEGMENTS = new ArrayList<>();

  private static IndexSearcher lucene;

  private record Scored(int doc, float score) {}

  @BeforeContainer
  static void index() throws IOException {
    Random random = new Random(2027);
    Directory directory = new ByteBuffersDirectory();
    Analyzer words = new WhitespaceAnalyzer();
    Analyzer gapped =
        new AnalyzerWrapper(Analyzer.GLOBAL_REUSE_STRATEGY) {
          @Override
          protected Analyzer getWrappedAnalyzer(String field) {
            return words;
          }

          // So that a second value straddles the last position that bitmaps hold.
          @Override
          public int getPositionIncrementGap(String field) {
            return CommonTerm.FAR - 20;
          }
        };
    try (IndexWriter writer =
        new IndexWriter(
            directory,
            new IndexWriterConfig(gapped)
                .setRAMBufferSizeMB(200)
                .setMergePolicy(NoMergePolicy.INSTANCE))) {
      for (int size : SEGMENT_SIZES) {
        for (int i = 0; i < size; i++) {
          writer.addDocument(document(random));
        }
        writer.commit();
      }
    }
    lucene = new IndexSearcher(DirectoryReader.open(directory));
    lucene.setQueryCache(null);
    Path folder = Files.createTempDirectory("bitmaps");
    for (LeafReaderContext leaf : lucene.getLeafContexts()) {
      FixedBitSet visible = new FixedBitSet(leaf.reader().maxDoc());
      IntStream.range(0, visible.length()).filter(doc -> doc % 7 != 0).forEach(visible::set);
      SEGMENTS.add(
          new BitmapSearch.Segment(
              leaf.reader(),
              SegmentBitmaps.make(
                  leaf.reader(), field -> true, BitmapSearchTest::statistics, folder),
              leaf.ord == 1 ? null : visible));
    }
    // Fails unless the bitmaps left no file behind.
    Files.delete(folder);
  }

  @Property(seed = "2027", tries = 400)
  void matchesAndScoresAreLucenes(@ForAll long seed, @ForAll @IntRange(min = 1, max = 30) int hits)
      throws IOException {
    Query query = lucene.rewrite(query(new Random(seed), 3));
    boolean planned = plan(query, true).isPresent();
    Statistics.label("planned")
        .collect(planned)
        .coverage(share -> share.check(true).percentage(p -> p > 70));
    if (planned) {
      List<Scored> all = byLucene(query);
      assertThat(matches(plan(query, false).orElseThrow()))
          .as("%s", query)
          .isEqualTo(Lists.transform(all, Scored::doc));
      List<Scored> best =
          all.stream()
              .sorted(Comparator.comparingDouble(Scored::score).reversed())
              .limit(hits)
              .toList();
      assertThat(best(plan(query, true).orElseThrow(), hits)).as("%s", query).isEqualTo(best);
    }
  }

  @Example
  void whatBitmapsCannotRunIsLeftToLucene() throws IOException {
    assertThat(plan(new PhraseQuery(1, "text", "w1", "w2"), true)).isEmpty();
    assertThat(plan(new NumberRangeQuery(new NumericRange("many", 1, 2)), true)).isEmpty();
  }

  private static Optional<BitmapSearch> plan(Query query, boolean scored) throws IOException {
    IndexSearcher global =
        new IndexSearcher(lucene.getIndexReader()) {
          @Override
          public TermStatistics termStatistics(Term term, int documents, long total)
              throws IOException {
            long frequency = Math.max(1, getIndexReader().docFreq(term));
            return new TermStatistics(term.bytes(), frequency, frequency);
          }
        };
    return BitmapSearch.plan(query, scored, global, SEGMENTS);
  }

  private static List<Integer> matches(BitmapSearch search) throws IOException {
    List<Integer> docs = new ArrayList<>();
    for (LeafReaderContext leaf : lucene.getLeafContexts()) {
      search.open(leaf.ord, null);
      while (search.nextWindow()) {
        search.matches().forEach(0, Window.DOCUMENTS, leaf.docBase + search.base(), docs::add);
      }
    }
    return docs;
  }

  private static List<Scored> best(BitmapSearch search, int hits) throws IOException {
    TopScoreDocCollector collector = new TopScoreDocCollectorManager(hits, 0).newCollector();
    for (LeafReaderContext leaf : lucene.getLeafContexts()) {
      LeafCollector ofLeaf = collector.getLeafCollector(leaf);
      search.open(leaf.ord, ofLeaf);
      while (search.nextWindow()) {
        search.rank(ofLeaf);
      }
    }
    return Arrays.stream(collector.topDocs().scoreDocs)
        .map(hit -> new Scored(hit.doc, hit.score))
        .toList();
  }

  private static List<Scored> byLucene(Query query) throws IOException {
    Weight weight = lucene.createWeight(query, ScoreMode.COMPLETE, 1);
    List<Scored> all = new ArrayList<>();
    for (LeafReaderContext leaf : lucene.getLeafContexts()) {
      Scorer scorer = weight.scorer(leaf);
      DocIdSetIterator docs = scorer == null ? DocIdSetIterator.empty() : scorer.iterator();
      FixedBitSet visible = SEGMENTS.get(leaf.ord).visible();
      while (docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
        if (visible == null || visible.get(docs.docID())) {
          all.add(new Scored(leaf.docBase + docs.docID(), scorer.score()));
        }
      }
    }
    return all;
  }

  private static Query query(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 7 : 14)) {
      case 0, 1 -> new TermQuery(new Term("text", word(random)));
      case 2 -> new TermQuery(new Term("tag", word(random)));
      case 3 -> new PhraseQuery("text", word(random), word(random));
      case 4 ->
          new PhraseQuery.Builder()
              .add(new Term("text", word(random)), 1)
              .add(new Term("text", "w0"), 2)
              .add(new Term("text", word(random)), 4)
              .build();
      case 5 -> new PrefixTermsQuery(new Term("text", word(random)));
      case 6 -> {
        long min = number(random);
        yield new NumberRangeQuery(new NumericRange("n", min, Math.max(min, number(random))));
      }
      case 7 ->
          new BoostQuery(
              query(random, depth - 1), random.nextInt(4) == 0 ? 1e6f : random.nextInt(30) / 7f);
      case 8 -> new ConstantScoreQuery(query(random, depth - 1));
      default -> {
        BooleanQuery.Builder bool = new BooleanQuery.Builder();
        for (int i = 2 + random.nextInt(3); i > 0; i--) {
          BooleanClause.Occur[] occurs = BooleanClause.Occur.values();
          bool.add(
              query(random, depth - 1),
              random.nextBoolean()
                  ? BooleanClause.Occur.SHOULD
                  : occurs[random.nextInt(occurs.length)]);
        }
        yield bool.build();
      }
    };
  }

  private static List<IndexableField> document(Random random) {
    List<IndexableField> fields = new ArrayList<>();
    for (int values = random.nextInt(3); values > 0; values--) {
      String text =
          Stream.generate(() -> word(random)).limit(1 + random.nextInt(20)).collect(joining(" "));
      fields.add(new TextField("text", text, Field.Store.NO));
      fields.add(new KeywordField("tag", word(random), Field.Store.NO));
      fields.add(new LongField("many", values, Field.Store.NO));
    }
    if (random.nextInt(10) > 0) {
      fields.add(new LongField("n", number(random), Field.Store.NO));
    }
    return fields;
  }

  private static String word(Random random) {
    return "w" + (int) (Math.pow(random.nextDouble(), 7) * VOCABULARY);
  }

  /** Half are one value, which then fills many bands. */
  private static long number(Random random) {
    return switch (random.nextInt(20)) {
      case 0 -> Long.MIN_VALUE;
      case 1 -> Long.MAX_VALUE;
      default -> random.nextBoolean() ? 5 : random.nextInt(-500, 500);
    };
  }

  private static CollectionStatistics statistics(String field) {
    try {
      return lucene.collectionStatistics(field);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
