package io.nut.lucene.shard;

import static java.util.Objects.requireNonNull;

import io.nut.core.document.Value;
import io.nut.core.schema.Schema;
import io.nut.lucene.analysis.Analyzers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A scratch index of live documents, for one thread. It deletes nothing and merges only neighbours,
 * so the nth document added is always the nth of its segments. Nothing is synced: after a restart
 * the log is replayed.
 */
public final class LiveWriter implements Closeable {
  private static final int BUFFER_MEGABYTES = 32;

  /** Refreshes of at least this many documents are a bulk load, which wants fewer merges. */
  private static final int BULK_DOCUMENTS = 200;

  private static final int BULK_MERGE_FACTOR = 12;
  private static final int TRICKLE_MERGE_FACTOR = 2;
  private static final int SMALLEST_TIER = 200;

  /**
   * Merging everything is worth it once this share of the documents is outside the first segment.
   */
  private static final double WORTH_MERGING = 0.1;

  private final Path folder;
  private final Schema schema;
  private final LogDocMergePolicy merges = new LogDocMergePolicy();
  private @Nullable IndexWriter writer;
  private @Nullable DirectoryReader reader;
  private @Nullable DirectoryReader former;
  private int added;

  /** Touches the disk only once there is a document. */
  public LiveWriter(Path folder, Schema schema) {
    this.folder = folder;
    this.schema = schema;
    merges.setMinMergeDocs(SMALLEST_TIER);
    merges.setNoCFSRatio(0);
  }

  public void add(String id, Map<String, List<Value>> values) throws IOException {
    if (writer == null) {
      writer = open();
    }
    writer.addDocument(LuceneFields.of(id, values, schema));
    added++;
  }

  /**
   * The segments with everything added. Those of the last call stay open until they are released.
   */
  public List<LeafReader> refresh() throws IOException {
    if (writer == null) {
      return List.of();
    }
    if (added > 0) {
      merges.setMergeFactor(added < BULK_DOCUMENTS ? TRICKLE_MERGE_FACTOR : BULK_MERGE_FACTOR);
      added = 0;
    }
    DirectoryReader fresh =
        reader == null ? DirectoryReader.open(writer) : DirectoryReader.openIfChanged(reader);
    if (fresh != null) {
      former = reader;
      reader = fresh;
    }
    return requireNonNull(reader).leaves().stream().map(LeafReaderContext::reader).toList();
  }

  public void releaseFormerSegments() throws IOException {
    IOUtils.close(former);
    former = null;
  }

  /** Starts a merge into one segment, which a later {@link #refresh} shows. */
  public void mergeIfWorthIt() throws IOException {
    if (writer != null
        && reader != null
        && writer.getMergingSegments().isEmpty()
        && reader.leaves().getFirst().reader().maxDoc() < (1 - WORTH_MERGING) * reader.maxDoc()) {
      merges.setMergeFactor(Math.max(BULK_MERGE_FACTOR, reader.leaves().size()));
      writer.forceMerge(1, /* doWait= */ false);
    }
  }

  private IndexWriter open() throws IOException {
    ConcurrentMergeScheduler scheduler = new ConcurrentMergeScheduler();
    scheduler.setMaxMergesAndThreads(8, 2);
    return new IndexWriter(
        new MMapDirectory(folder, NoLockFactory.INSTANCE),
        new IndexWriterConfig(Analyzers.forIndexing(schema))
            .setOpenMode(IndexWriterConfig.OpenMode.CREATE)
            .setRAMBufferSizeMB(BUFFER_MEGABYTES)
            .setMergePolicy(merges)
            .setMergeScheduler(scheduler)
            .setMaxFullFlushMergeWaitMillis(0)
            .setUseCompoundFile(false)
            .setCommitOnClose(false));
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(former, reader);
    if (writer != null) {
      IOUtils.close(writer, writer.getDirectory(), writer.getAnalyzer());
    }
    IOUtils.rm(folder);
  }
}
