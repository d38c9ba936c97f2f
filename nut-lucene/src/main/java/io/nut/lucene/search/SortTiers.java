package io.nut.lucene.search;

import io.nut.core.search.SortKey;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.FilterLeafCollector;
import org.apache.lucene.search.LeafCollector;
import org.jspecify.annotations.Nullable;

/**
 * Roughly where each document of a shard stands in the order of one number field: a byte each, with
 * a lower tier always sorting strictly first. Tiers grow geometrically, so they are finest at the
 * front, where pages are.
 *
 * <p>Lucene skips by sort value only in some queries. In a disjunction it reads the value of every
 * match, and looking at a tier first is several times cheaper.
 */
final class SortTiers {
  private static final int TIERS = 32;

  private static final int SAMPLE = 1 << 16;

  /** Tier t ends this share of the way from the start of the order to the end of tier t + 1. */
  private static final double SHRINK = 0.75;

  private final byte[] tierByDoc;

  SortTiers(LeafReader shard, SortKey key) throws IOException {
    tierByDoc = new byte[shard.maxDoc()];
    Arrays.fill(tierByDoc, (byte) (TIERS - 1));
    long[] ends = sampleEnds(shard, key);
    NumericDocValues numbers = SortColumn.numbersOf(shard, key);
    for (int doc = numbers.nextDoc();
        doc != DocIdSetIterator.NO_MORE_DOCS;
        doc = numbers.nextDoc()) {
      long rank = ascending(numbers.longValue(), key);
      int tier = TIERS - 1;
      while (tier > 0 && rank <= ends[tier - 1]) {
        tier--;
      }
      tierByDoc[doc] = (byte) tier;
    }
  }

  /**
   * Passes every match on until {@code toCount} have been, and then only those that can still be
   * among the first {@code hits}.
   */
  LeafCollector screen(LeafCollector collector, int hits, long toCount) {
    return new FilterLeafCollector(collector) {
      private final int[] seenByTier = new int[TIERS];

      private long uncounted = toCount;
      private int lastUsefulTier = TIERS - 1;
      private int seenInUsefulTiers;

      @Override
      public void collect(int doc) throws IOException {
        int tier = tierByDoc[doc];
        if (tier <= lastUsefulTier) {
          seenByTier[tier]++;
          seenInUsefulTiers++;
          while (seenInUsefulTiers - seenByTier[lastUsefulTier] >= hits) {
            seenInUsefulTiers -= seenByTier[lastUsefulTier--];
          }
        } else if (uncounted <= 0) {
          return;
        }
        uncounted--;
        in.collect(doc);
      }

      @Override
      public @Nullable DocIdSetIterator competitiveIterator() throws IOException {
        return in.competitiveIterator();
      }
    };
  }

  /** The highest rank in each tier but the last. A poor sample costs only speed. */
  private static long[] sampleEnds(LeafReader shard, SortKey key) throws IOException {
    NumericDocValues numbers = SortColumn.numbersOf(shard, key);
    LongStream.Builder sample = LongStream.builder().add(Long.MAX_VALUE);
    int stride = 1 + shard.maxDoc() / SAMPLE;
    for (long doc = 0; doc < shard.maxDoc(); doc += stride) {
      if (numbers.advanceExact((int) doc)) {
        sample.add(ascending(numbers.longValue(), key));
      }
    }
    long[] sorted = sample.build().sorted().toArray();
    return IntStream.range(0, TIERS - 1)
        .mapToLong(tier -> sorted[(int) (sorted.length * Math.pow(SHRINK, TIERS - 1 - tier))])
        .toArray();
  }

  private static long ascending(long number, SortKey key) {
    return key.descending() ? ~number : number;
  }
}
