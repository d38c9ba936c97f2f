package io.nut.lucene.bitmap;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A segment's commonest terms and the bands of its number fields, in one mapped file. The file is
 * unlinked once it is open, so it is no stored format and a crash leaves nothing. Thread-safe.
 */
public final class SegmentBitmaps implements Closeable {
  /** For a segment that is too small to need any, or whose own are yet to be made. */
  public static final SegmentBitmaps NONE = new SegmentBitmaps(null, Map.of(), Map.of());

  /** A smaller segment is read whole in a few microseconds. */
  public static final int WORTHWHILE_DOCUMENTS = 1024;

  /** A rarer term has under one posting a word, and is decoded as soon as a bitmap is read. */
  private static final int RAREST_COMMON = Long.SIZE;

  /** Bounds the file where documents are long, and thousands of terms are common. */
  private static final int TERMS_PER_FIELD = 512;

  private record Counted(BytesRef term, int documents) {}

  private final @Nullable IndexInput file;
  private final Map<Term, CommonTerm> terms;
  private final Map<String, Bands> bands;

  private SegmentBitmaps(
      @Nullable IndexInput file, Map<Term, CommonTerm> terms, Map<String, Bands> bands) {
    this.file = file;
    this.terms = terms;
    this.bands = bands;
  }

  /**
   * Reads the segment, and writes in {@code folder}.
   *
   * @param fields the text, keyword and number fields that are searched
   * @param statistics those that searches will score a field with
   */
  public static SegmentBitmaps make(
      LeafReader segment,
      Predicate<String> fields,
      Function<String, CollectionStatistics> statistics,
      Path folder)
      throws IOException {
    if (segment.maxDoc() < WORTHWHILE_DOCUMENTS) {
      return NONE;
    }
    Map<Term, CommonTerm> terms = new HashMap<>();
    Map<String, Bands> bands = new HashMap<>();
    String name = "bitmaps-" + UUID.randomUUID();
    try (Directory directory = new MMapDirectory(folder, NoLockFactory.INSTANCE)) {
      try (IndexOutput out = directory.createOutput(name, IOContext.DEFAULT)) {
        for (FieldInfo info : segment.getFieldInfos()) {
          if (fields.test(info.name)) {
            for (Term term : commonestTerms(segment, info.name)) {
              terms.put(term, CommonTerm.write(segment, term, statistics.apply(info.name), out));
            }
            Bands.write(segment, info, out).ifPresent(made -> bands.put(info.name, made));
          }
        }
      }
      return new SegmentBitmaps(directory.openInput(name, IOContext.DEFAULT), terms, bands);
    } finally {
      Files.deleteIfExists(folder.resolve(name));
    }
  }

  private static List<Term> commonestTerms(LeafReader segment, String field) throws IOException {
    List<Counted> common = new ArrayList<>();
    TermsEnum all = Terms.getTerms(segment, field).iterator();
    while (all.next() != null) {
      if (all.docFreq() >= segment.maxDoc() / RAREST_COMMON
          && all.totalTermFreq() < Integer.MAX_VALUE) {
        common.add(new Counted(BytesRef.deepCopyOf(all.term()), all.docFreq()));
      }
    }
    return common.stream()
        .sorted(Comparator.comparingInt(Counted::documents).reversed())
        .limit(TERMS_PER_FIELD)
        .map(each -> new Term(field, each.term()))
        .toList();
  }

  @Nullable CommonTerm commonTerm(Term term) {
    return terms.get(term);
  }

  @Nullable Bands bandsOf(String field) {
    return bands.get(field);
  }

  /** A reader of the file for one thread. */
  IndexInput newInput() {
    return requireNonNull(file).clone();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(file);
  }
}
