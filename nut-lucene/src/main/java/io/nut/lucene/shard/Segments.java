package io.nut.lucene.shard;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogByteSizeMergePolicy;
import org.apache.lucene.index.LogMergePolicy;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;

/** Opens the writers of one-segment indexes. */
final class Segments {
  private static final int MERGE_FACTOR = 50;

  private Segments() {}

  /** Its merges join only neighbouring segments, so documents keep the order they came in. */
  static IndexWriter newWriter(Path folder, IndexWriterConfig config) throws IOException {
    LogMergePolicy neighbours = new LogByteSizeMergePolicy();
    neighbours.setMergeFactor(MERGE_FACTOR);
    neighbours.setNoCFSRatio(0);
    return new IndexWriter(
        new MMapDirectory(folder, NoLockFactory.INSTANCE),
        config
            .setOpenMode(IndexWriterConfig.OpenMode.CREATE)
            .setMergePolicy(neighbours)
            .setMergeScheduler(new SerialMergeScheduler())
            .setUseCompoundFile(false)
            .setCommitOnClose(false));
  }

  static void finish(IndexWriter writer) throws IOException {
    writer.forceMerge(1);
    writer.commit();
  }

  /** Discards whatever was not finished. */
  static void close(IndexWriter writer) throws IOException {
    IOUtils.close(writer, writer.getDirectory());
  }
}
