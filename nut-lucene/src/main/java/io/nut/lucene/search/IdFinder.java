package io.nut.lucene.search;

import io.nut.core.schema.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Looks ids up in segments whose documents are numbered through them all. For one thread. */
final class IdFinder {
  private final List<LeafReader> segments;
  private final @Nullable TermsEnum[] ids;
  private final int documents;

  IdFinder(List<LeafReader> segments) {
    this.segments = segments;
    this.ids = new @Nullable TermsEnum[segments.size()];
    this.documents = segments.stream().mapToInt(LeafReader::maxDoc).sum();
  }

  /** The last document below {@code bound} that has the id; -1 if there is none. */
  int lastBefore(BytesRef id, int bound) throws IOException {
    int base = documents;
    int last = -1;
    // The newest segments come first: an id that is often written is found in a small one.
    for (int segment = segments.size() - 1; segment >= 0 && last < 0; segment--) {
      base -= segments.get(segment).maxDoc();
      if (base < bound && idsOf(segment).seekExact(id)) {
        PostingsEnum versions = idsOf(segment).postings(null, PostingsEnum.NONE);
        for (int doc = versions.nextDoc();
            doc != DocIdSetIterator.NO_MORE_DOCS && base + doc < bound;
            doc = versions.nextDoc()) {
          last = base + doc;
        }
      }
    }
    return last;
  }

  private TermsEnum idsOf(int segment) throws IOException {
    TermsEnum terms = ids[segment];
    if (terms == null) {
      terms = Terms.getTerms(segments.get(segment), Schema.ID_FIELD).iterator();
      ids[segment] = terms;
    }
    return terms;
  }
}
