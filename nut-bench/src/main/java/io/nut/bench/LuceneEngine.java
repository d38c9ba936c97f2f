package io.nut.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nut.core.Json;
import io.nut.core.Limits;
import io.nut.core.search.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KeywordField;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.facet.FacetResult;
import org.apache.lucene.facet.FacetsCollectorManager;
import org.apache.lucene.facet.FacetsConfig;
import org.apache.lucene.facet.sortedset.DefaultSortedSetDocValuesReaderState;
import org.apache.lucene.facet.sortedset.SortedSetDocValuesFacetCounts;
import org.apache.lucene.facet.sortedset.SortedSetDocValuesFacetField;
import org.apache.lucene.facet.sortedset.SortedSetDocValuesReaderState;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortedNumericSelector;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TopFieldCollectorManager;
import org.apache.lucene.search.TopScoreDocCollectorManager;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;

/** One plain Lucene index in this process, which stores its documents and has a thread a core. */
final class LuceneEngine implements Engine {
  private static final Pattern YEARS = Pattern.compile("published:\\[(\\S+) TO (\\S+)}");
  private static final int PAGE = 10;

  private final Analyzer analyzer = new StandardAnalyzer();
  private final ExecutorService threads =
      Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
  private final IndexSearcher searcher;
  private final SortedSetDocValuesReaderState topics;

  LuceneEngine(Path corpus, Path folder) throws IOException {
    Directory directory = new MMapDirectory(folder);
    try (IndexWriter writer =
            new IndexWriter(directory, new IndexWriterConfig(analyzer).setRAMBufferSizeMB(128));
        Stream<String> lines = Files.lines(corpus)) {
      FacetsConfig facets = new FacetsConfig();
      for (Iterator<String> line = lines.iterator(); line.hasNext(); ) {
        writer.addDocument(facets.build(documentOf(line.next().getBytes(UTF_8))));
      }
      writer.forceMerge(1);
    }
    this.searcher = new IndexSearcher(DirectoryReader.open(directory));
    this.topics =
        new DefaultSortedSetDocValuesReaderState(searcher.getIndexReader(), new FacetsConfig());
  }

  private static Document documentOf(byte[] json) {
    Entry entry = Json.read(json, Entry.class);
    Document document = new Document();
    document.add(new TextField("body", entry.body(), Field.Store.NO));
    document.add(new KeywordField("source", entry.source(), Field.Store.NO));
    document.add(new SortedSetDocValuesFacetField("topic", "=" + entry.topic()));
    document.add(new LongField("published", millis(entry.published()), Field.Store.NO));
    // Doc values are read several times sooner than stored fields, which are compressed.
    document.add(new BinaryDocValuesField("json", new BytesRef(json)));
    return document;
  }

  private static long millis(String instant) {
    return Instant.parse(instant).toEpochMilli();
  }

  @Override
  public String name() {
    return "Lucene";
  }

  @Override
  public CompletableFuture<Answer> search(BenchQuery query, boolean exactCount) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return answer(query, exactCount ? Integer.MAX_VALUE : Limits.EXACT_TOTAL);
          } catch (IOException | ParseException e) {
            throw new IllegalStateException(e);
          }
        },
        threads);
  }

  private Answer answer(BenchQuery asked, int countUpTo) throws IOException, ParseException {
    Query query = parse(asked);
    TopDocs top;
    List<Long> facet = List.of();
    if (asked.facet() != null) {
      FacetsCollectorManager.FacetsResult found =
          FacetsCollectorManager.search(searcher, query, PAGE, new FacetsCollectorManager());
      FacetResult first =
          new SortedSetDocValuesFacetCounts(topics, found.facetsCollector())
              .getTopChildren(PAGE, "topic");
      facet =
          first == null
              ? facet
              : Arrays.stream(first.labelValues).map(label -> label.value.longValue()).toList();
      top = found.topDocs();
    } else if (asked.sort() != null) {
      Sort newest =
          new Sort(LongField.newSortField("published", true, SortedNumericSelector.Type.MAX));
      top = searcher.search(query, new TopFieldCollectorManager(newest, PAGE, countUpTo));
    } else {
      top = searcher.search(query, new TopScoreDocCollectorManager(PAGE, countUpTo));
    }
    List<Entry> documents = new ArrayList<>();
    for (ScoreDoc hit : top.scoreDocs) {
      BinaryDocValues json = MultiDocValues.getBinaryValues(searcher.getIndexReader(), "json");
      json.advanceExact(hit.doc);
      BytesRef bytes = json.binaryValue();
      documents.add(Json.MAPPER.readValue(bytes.bytes, bytes.offset, bytes.length, Entry.class));
    }
    return new Answer(top.totalHits.value(), documents, facet, false);
  }

  private Query parse(BenchQuery asked) throws ParseException {
    QueryParser parser = new QueryParser("body", analyzer);
    BooleanQuery.Builder query =
        new BooleanQuery.Builder().add(parser.parse(asked.q()), BooleanClause.Occur.MUST);
    for (String filter : asked.filter()) {
      Matcher years = YEARS.matcher(filter);
      query.add(
          years.matches()
              ? LongField.newRangeQuery(
                  "published", millis(years.group(1)), millis(years.group(2)) - 1)
              : new TermQuery(new Term("source", filter.substring("source:".length()))),
          BooleanClause.Occur.FILTER);
    }
    return query.build();
  }

  @Override
  public void close() {
    threads.close();
    IOUtils.closeWhileHandlingException(searcher.getIndexReader());
  }
}
