package io.nut.core.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import io.nut.core.schema.Levels;
import io.nut.core.schema.Schema;
import io.nut.core.search.SortKey;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One immutable build of an index. Each level is split into the same hash buckets, and shards are
 * numbered from 0, level by level.
 *
 * @param levelBounds the lowest indexed value of each level but the last
 * @param logPosition the last position of the change log that the generation holds
 */
public record Generation(
    GenerationId id,
    Schema schema,
    int buckets,
    List<Long> levelBounds,
    long documents,
    long logPosition,
    Lineage lineage,
    Instant built) {
  public Generation {
    // Generations from before live writes have none.
    lineage = requireNonNullElse(lineage, new Lineage(id.number(), 0));
  }

  /** Part of the stored format: it places documents in shards and in HBase. */
  public static int bucketOf(String id, int buckets) {
    return Math.floorMod(Hashing.murmur3_32_fixed().hashString(id, UTF_8).asInt(), buckets);
  }

  public static int shardOf(int level, int bucket, int buckets) {
    return (level - 1) * buckets + bucket;
  }

  public int levels() {
    return levelBounds.size() + 1;
  }

  public int shards() {
    return levels() * buckets;
  }

  public int levelOf(int shard) {
    return shard / buckets + 1;
  }

  /** The shards of the levels from {@code first} to {@code last}. */
  public List<Integer> shardsOfLevels(int first, int last) {
    return IntStream.range((first - 1) * buckets, last * buckets).boxed().toList();
  }

  /** Level 1 of an index with levels is kept in memory, and may have slots of its own. */
  public boolean isHot(int shard) {
    return levels() > 1 && levelOf(shard) == 1;
  }

  /** Whether this order puts every document of a level before all those of the next. */
  public boolean isInLevelOrder(List<SortKey> sort) {
    Levels levels = schema.levels();
    return levels != null && sort.get(0).equals(new SortKey(levels.field(), true));
  }
}
