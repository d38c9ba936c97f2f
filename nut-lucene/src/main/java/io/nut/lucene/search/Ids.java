package io.nut.lucene.search;

import io.nut.core.schema.Schema;
import java.io.IOException;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;

/** Goes between a shard's document numbers and ids, which are in the same order. */
final class Ids {
  private Ids() {}

  static BytesRef read(BinaryDocValues ids, int doc) throws IOException {
    if (!ids.advanceExact(doc)) {
      throw new CorruptIndexException("document " + doc + " has no id", ids.toString());
    }
    return ids.binaryValue();
  }

  /** The last document whose id is not above {@code id}; -1 if there is none. */
  static int lastUpTo(LeafReader shard, String id) throws IOException {
    TermsEnum ids = Terms.getTerms(shard, Schema.ID_FIELD).iterator();
    TermsEnum.SeekStatus found = ids.seekCeil(new BytesRef(id));
    if (found == TermsEnum.SeekStatus.END) {
      return shard.maxDoc() - 1;
    }
    int doc = ids.postings(null, PostingsEnum.NONE).nextDoc();
    return found == TermsEnum.SeekStatus.FOUND ? doc : doc - 1;
  }
}
