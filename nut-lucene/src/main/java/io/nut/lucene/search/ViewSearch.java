package io.nut.lucene.search;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.nut.core.NutException;
import io.nut.core.query.Query.ByField;
import io.nut.core.schema.Schema;
import io.nut.core.search.Answer;
import io.nut.core.search.FacetRequest;
import io.nut.core.search.Findings;
import io.nut.core.search.Selection;
import io.nut.core.search.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/** Runs tasks on one view. */
final class ViewSearch {
  /** Lucene's words for a document's number, which differs between shard counts. */
  private static final Pattern IN_DOCUMENT = Pattern.compile(" in \\d+\\) \\[\\w+]");

  private static final int MAX_EXPLAINED_CHARACTERS = 8 << 20;

  private final View view;
  private final TextFields fields;
  private final Vocabulary vocabulary;
  private final GlobalSearcher searcher;
  private final @Nullable QueryTimeout deadline;

  ViewSearch(View held, TextFields fields, Dictionary dictionary, @Nullable QueryTimeout deadline)
      throws IOException {
    this.view = deadline == null ? held : held.interruptible(deadline);
    this.fields = fields;
    this.vocabulary = new Vocabulary(dictionary, view.liveSegments());
    this.searcher = new GlobalSearcher(view, dictionary);
    this.deadline = deadline;
  }

  /** Hits and facets share one pass; facets that ignore some filters take a pass of their own. */
  Findings select(Selection selection) throws IOException {
    LuceneQueries queries = new LuceneQueries(fields, vocabulary);
    FieldBoost boost = null;
    var words = selection.query();
    if (words instanceof ByField(var inner, String field, float weight)) {
      words = inner;
      boost = new FieldBoost(field, fields.schema(), weight);
    }
    Query scored = queries.translate(words);
    List<Query> filters = queries.translate(selection.filters());
    Pass pass = new Pass(searcher, view, fields.schema(), deadline);
    if (selection.facets().isEmpty()) {
      return pass.run(LuceneQueries.filtered(scored, filters), boost, selection, List.of());
    }
    ListMultimap<List<Integer>, FacetCollector> byIgnored = ArrayListMultimap.create();
    List<FacetCollector> facets = new ArrayList<>();
    FacetCollector.Budget budget = new FacetCollector.Budget();
    for (FacetRequest facet : selection.facets()) {
      facets.add(new FacetCollector(facet, fields.schema(), view.leaves(), budget));
      byIgnored.put(facet.ignoredFilters(), facets.getLast());
    }
    Findings hits =
        pass.run(
            LuceneQueries.filtered(scored, filters),
            boost,
            selection,
            byIgnored.removeAll(List.of()));
    for (List<Integer> ignored : byIgnored.keySet()) {
      List<Query> applied =
          IntStream.range(0, filters.size())
              .filter(place -> !ignored.contains(place))
              .mapToObj(filters::get)
              .toList();
      pass.run(
          LuceneQueries.filtered(scored, applied), null, Selection.NOTHING, byIgnored.get(ignored));
    }
    return new Findings(
        hits.matches(), hits.count(), facets.stream().map(FacetCollector::counts).toList());
  }

  Answer.Texts explain(Task.Explaining task) throws IOException {
    Weight weight =
        searcher.createWeight(
            searcher.rewrite(new LuceneQueries(fields, vocabulary).translate(task.query())),
            ScoreMode.COMPLETE,
            1);
    List<List<String>> texts = new ArrayList<>();
    long characters = 0;
    for (String id : task.ids()) {
      List<String> found = new ArrayList<>();
      for (LeafReaderContext context : view.reader().leaves()) {
        Bits visible = view.leaves().get(context.ord).visible();
        PostingsEnum versions =
            context.reader().postings(new Term(Schema.ID_FIELD, id), PostingsEnum.NONE);
        while (versions != null && versions.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
          if (visible == null || visible.get(versions.docID())) {
            found.add(
                IN_DOCUMENT
                    .matcher(weight.explain(context, versions.docID()).toString())
                    .replaceAll(")")
                    .replace('\0', '/')
                    .stripTrailing());
          }
        }
      }
      texts.add(found);
      characters += found.stream().mapToLong(String::length).sum();
      if (characters > MAX_EXPLAINED_CHARACTERS) {
        throw NutException.invalidRequest(
            "explain: the explanations are over 8 MB; lower the limit, or use fewer words");
      }
    }
    return new Answer.Texts(texts);
  }

  Findings countWords(Task.WordCount task) throws IOException {
    LuceneQueries queries = new LuceneQueries(fields, vocabulary);
    WordCounter counter = new WordCounter(task, fields, vocabulary);
    searcher.collect(
        searcher.rewrite(
            new ConstantScoreQuery(
                LuceneQueries.filtered(
                    queries.translate(task.query()), queries.translate(task.filters())))),
        counter,
        deadline);
    return new Findings(List.of(), 0, counter.counts());
  }
}
