package io.nut.index.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import io.nut.core.Json;
import io.nut.core.cluster.Generation;
import io.nut.core.document.DocumentParser;
import io.nut.core.document.Value;
import io.nut.db.DocumentTable;
import io.nut.lucene.shard.DictionaryWriter;
import io.nut.lucene.shard.FieldStatistics;
import io.nut.lucene.shard.Manifest;
import io.nut.lucene.shard.ShardWriter;
import io.nut.lucene.shard.StoredFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFileBlockIndex;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.StoreFileWriter;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes one bucket on the local disk: a shard for each level, a dictionary and an HFile. */
final class BucketWriter implements Closeable {
  private static final double WRITER_MEGABYTES = 128;
  private static final int STORED_ONLY_NOTED = 30;
  private static final String HFILES = "hfiles";
  private static final String DICTIONARY = "dictionary";

  private final JobPlan plan;
  private final int bucket;
  private final Path scratch;
  private final DocumentParser parser;
  private final List<ShardWriter> shardByLevel = new ArrayList<>();
  private final Set<String> filledFields = new TreeSet<>();
  private final Set<String> storedOnly = new TreeSet<>();
  private final StoreFileWriter hfile;
  private long newest = Long.MIN_VALUE;
  private List<Long> levelBounds;
  private long documents;
  private long replaced;
  private long deleted;
  private long misfits;
  private @Nullable String replacedId;

  BucketWriter(JobPlan plan, int bucket, Path scratch, Configuration conf) throws IOException {
    this.plan = plan;
    this.bucket = bucket;
    this.scratch = scratch;
    this.parser = new DocumentParser(plan.schema());
    this.levelBounds = plan.levelBoundsFor(newest);
    int levels = levelBounds.size() + 1;
    for (int level = 1; level <= levels; level++) {
      shardByLevel.add(
          new ShardWriter(
              scratch.resolve(shardFolder(level)), plan.schema(), WRITER_MEGABYTES / levels));
    }
    ColumnFamilyDescriptor family = DocumentTable.family();
    this.hfile =
        new StoreFileWriter.Builder(
                withFlatIndex(conf),
                CacheConfig.DISABLED,
                org.apache.hadoop.fs.FileSystem.getLocal(conf).getRaw())
            .withFilePath(
                new org.apache.hadoop.fs.Path(
                    scratch.resolve(HFILES).resolve("bucket" + bucket).toUri()))
            .withBloomType(family.getBloomFilterType())
            .withFileContext(
                new HFileContextBuilder()
                    .withBlockSize(family.getBlocksize())
                    .withDataBlockEncoding(family.getDataBlockEncoding())
                    .withColumnFamily(family.getName())
                    .build())
            .build();
  }

  /** Each mapper's highest value comes before any document, so all reducers agree on the bounds. */
  void seeLevelValue(long value) {
    newest = Math.max(newest, value);
    levelBounds = plan.levelBoundsFor(newest);
  }

  void countReplaced(byte[] id) {
    if (replaced++ == 0) {
      replacedId = new String(id, UTF_8);
    }
  }

  void countDeleted() {
    deleted++;
  }

  void add(byte[] id, byte[] json) throws IOException {
    ObjectNode document = DocumentParser.readStored(json, () -> misfits++);
    Map<String, List<Value>> values = parser.valuesOfStored(document, () -> misfits++);
    document.fieldNames().forEachRemaining(this::noteIfStoredOnly);
    shardByLevel
        .get(plan.schema().levelOf(values, levelBounds) - 1)
        .add(new String(id, UTF_8), values);
    hfile.append(DocumentTable.cell(bucket, id, json));
    if (filledFields.size() < plan.schema().fields().size()) {
      filledFields.addAll(values.keySet());
    }
    documents++;
  }

  private void noteIfStoredOnly(String field) {
    if (storedOnly.size() < STORED_ONLY_NOTED
        && !plan.schema().fields().containsKey(field)
        && !plan.schema().id().contains(field)) {
      storedOnly.add(field);
    }
  }

  void finish(JobOutput output) throws IOException {
    Map<String, FieldStatistics> statistics = new TreeMap<>();
    Map<String, List<StoredFile>> folders = new TreeMap<>();
    try (DictionaryWriter dictionary = new DictionaryWriter(scratch.resolve(DICTIONARY))) {
      for (int level = 1; level <= shardByLevel.size(); level++) {
        Path shard = scratch.resolve(shardFolder(level));
        shardByLevel.get(level - 1).finish();
        dictionary
            .addShard(shard)
            .forEach((field, more) -> statistics.merge(field, more, FieldStatistics::plus));
        folders.put(shardFolder(level), output.upload(shard, shardFolder(level)));
      }
      dictionary.finish();
    }
    folders.put(
        JobOutput.dictionaryPart(bucket),
        output.upload(scratch.resolve(DICTIONARY), JobOutput.dictionaryPart(bucket)));
    hfile.appendFileInfo(
        HStoreFile.BULKLOAD_TIME_KEY, Longs.toByteArray(System.currentTimeMillis()));
    hfile.appendTrackedTimestampsToMetadata();
    hfile.close();
    if (documents > 0) {
      output.upload(scratch.resolve(HFILES), JobOutput.HFILES + "/" + DocumentTable.FAMILY);
    }
    output.write(
        JobOutput.summary(bucket),
        Json.write(
            new BucketSummary(
                documents,
                replaced,
                deleted,
                misfits,
                replacedId,
                levelBounds,
                filledFields,
                storedOnly,
                statistics,
                folders)));
  }

  /** A block index of one level saves each get a block look-up. This is enough for a gigabyte. */
  private static Configuration withFlatIndex(Configuration conf) {
    Configuration flat = new Configuration(conf);
    flat.setInt(HFileBlockIndex.MAX_CHUNK_SIZE_KEY, 8 << 20);
    return flat;
  }

  private String shardFolder(int level) {
    return Manifest.shardFolder(Generation.shardOf(level, bucket, plan.buckets()));
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(Iterables.concat(shardByLevel, List.<Closeable>of(hfile::close)));
  }
}
