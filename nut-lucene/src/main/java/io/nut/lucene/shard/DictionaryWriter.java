package io.nut.lucene.shard;

import com.google.common.collect.Sets;
import io.nut.core.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.TermFrequencyAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Writes a dictionary, which is a Lucene index with a twist: a shard's terms are added as the terms
 * of a few documents, each repeated as often as the shard has documents with it. A term's total
 * frequency in the dictionary is then its document frequency over the shards, and Lucene's own
 * merge adds dictionaries up.
 */
public final class DictionaryWriter implements Closeable {
  /** Lucene buffers a whole document, so a large field is spread over many. */
  private static final int TERMS_PER_DOCUMENT = 100_000;

  private static final FieldType COUNTED_TERMS = countedTerms();

  private final IndexWriter writer;

  public DictionaryWriter(Path folder) throws IOException {
    this.writer = Segments.newWriter(folder, new IndexWriterConfig().setRAMBufferSizeMB(64));
  }

  /** Adds a finished shard's terms, and returns the statistics of its fields. */
  public Map<String, FieldStatistics> addShard(Path folder) throws IOException {
    Map<String, FieldStatistics> statistics = new TreeMap<>();
    try (Directory directory = new MMapDirectory(folder);
        DirectoryReader shard = DirectoryReader.open(directory)) {
      for (String field :
          Sets.difference(
              new TreeSet<>(FieldInfos.getIndexedFields(shard)), Set.of(Schema.ID_FIELD))) {
        Terms terms = MultiTerms.getTerms(shard, field);
        if (terms != null && terms.getDocCount() > 0) {
          statistics.put(
              field,
              new FieldStatistics(
                  terms.getDocCount(), terms.getSumTotalTermFreq(), terms.getSumDocFreq()));
          CountedTerms source = new CountedTerms(terms.iterator());
          while (source.next != null) {
            writer.addDocument(List.of(new Field(field, source, COUNTED_TERMS)));
          }
        }
      }
    }
    return statistics;
  }

  /** Adds a finished dictionary. */
  public void addDictionary(Path folder) throws IOException {
    try (Directory part = new MMapDirectory(folder, NoLockFactory.INSTANCE)) {
      writer.addIndexes(part);
    }
  }

  public void finish() throws IOException {
    Segments.finish(writer);
  }

  @Override
  public void close() throws IOException {
    Segments.close(writer);
  }

  private static FieldType countedTerms() {
    FieldType type = new FieldType();
    type.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
    type.setOmitNorms(true);
    type.freeze();
    return type;
  }

  /** Gives the next run of terms each time it is reset. */
  private static final class CountedTerms extends TokenStream {
    private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
    private final TermFrequencyAttribute frequency = addAttribute(TermFrequencyAttribute.class);
    private final BytesRefBuilder current = new BytesRefBuilder();
    private final TermsEnum terms;
    private @Nullable BytesRef next;
    private int given;
    private long length;

    CountedTerms(TermsEnum terms) throws IOException {
      this.terms = terms;
      this.next = terms.next();
    }

    @Override
    public void reset() {
      given = 0;
      length = 0;
    }

    @Override
    public boolean incrementToken() throws IOException {
      // Lucene adds a document's frequencies up in an int.
      if (next == null
          || given == TERMS_PER_DOCUMENT
          || length + terms.docFreq() > Integer.MAX_VALUE) {
        return false;
      }
      clearAttributes();
      current.copyBytes(next);
      term.setBytesRef(current.get());
      frequency.setTermFrequency(terms.docFreq());
      given++;
      length += terms.docFreq();
      next = terms.next();
      return true;
    }
  }
}
