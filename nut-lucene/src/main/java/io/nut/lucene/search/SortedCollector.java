package io.nut.lucene.search;

import io.nut.core.document.Value;
import io.nut.core.schema.Schema;
import io.nut.core.search.Match;
import io.nut.core.search.Selection;
import io.nut.core.search.SortKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TopFieldCollector;
import org.apache.lucene.search.TopFieldCollectorManager;
import org.jspecify.annotations.Nullable;

/** Finds the first matches by fields, with Lucene's collector and the id as the last key. */
final class SortedCollector implements HitCollector {
  private final List<SortColumn> columns = new ArrayList<>();
  private final TopFieldCollector collector;

  SortedCollector(Selection selection, Schema schema, IndexReader shards) throws IOException {
    Match after = selection.after();
    List<@Nullable Object> cursor = new ArrayList<>();
    for (SortKey key : selection.sort()) {
      Value cursorValue = after == null ? null : after.keys().get(columns.size());
      columns.add(SortColumn.of(key, schema, shards, cursorValue));
      cursor.add(after == null ? null : columns.getLast().toLucene().apply(cursorValue));
    }
    cursor.add(after == null ? null : new Value.Text(after.id()));
    Sort sort =
        new Sort(
            Stream.concat(columns.stream(), Stream.of(SortColumn.id(false)))
                .map(SortColumn::field)
                .toArray(SortField[]::new));
    // Lucene skips a full tie with the cursor, which is the cursor's own hit, up to this number.
    FieldDoc last =
        after == null ? null : new FieldDoc(Integer.MAX_VALUE, Float.NaN, cursor.toArray());
    collector =
        new TopFieldCollectorManager(sort, selection.hits(), last, selection.countUpTo())
            .newCollector();
  }

  @Override
  public Collector collector() {
    return collector;
  }

  @Override
  public List<Match> matches() {
    List<Match> matches = new ArrayList<>();
    for (ScoreDoc hit : collector.topDocs().scoreDocs) {
      Object[] values = ((FieldDoc) hit).fields;
      List<@Nullable Value> keys = new ArrayList<>();
      for (SortColumn column : columns) {
        keys.add(column.fromLucene().apply(values[keys.size()]));
      }
      matches.add(new Match(((Value.Text) values[columns.size()]).text(), 0, keys));
    }
    return matches;
  }

  @Override
  public long count() {
    return collector.getTotalHits();
  }
}
