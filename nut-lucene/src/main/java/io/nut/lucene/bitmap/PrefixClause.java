package io.nut.lucene.bitmap;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.StringHelper;

/** The documents with a term that starts with some bytes. */
final class PrefixClause implements Clause {
  private final List<BitmapSearch.Segment> segments;
  private final Term prefix;
  private FixedBitSet matches = new FixedBitSet(0);

  PrefixClause(List<BitmapSearch.Segment> segments, Term prefix) {
    this.segments = segments;
    this.prefix = prefix;
  }

  /** Unknown until the terms are read, and Lucene would have to read them all too. */
  @Override
  public long cost() {
    return BitmapSearch.documentsIn(segments);
  }

  @Override
  public void open(int segment) throws IOException {
    LeafReader reader = segments.get(segment).reader();
    matches = new FixedBitSet(Window.wordsFor(reader.maxDoc()) * Long.SIZE);
    TermsEnum terms = Terms.getTerms(reader, prefix.field()).iterator();
    PostingsEnum postings = null;
    for (BytesRef term =
            terms.seekCeil(prefix.bytes()) == TermsEnum.SeekStatus.END ? null : terms.term();
        term != null && StringHelper.startsWith(term, prefix.bytes());
        term = terms.next()) {
      postings = terms.postings(postings, PostingsEnum.NONE);
      matches.or(postings);
    }
  }

  @Override
  public void narrow(int base, FixedBitSet docs) {
    FixedBitSet.andRange(matches, base, docs, 0, Window.DOCUMENTS);
  }
}
