package io.nut.lucene.search;

import io.nut.core.document.Value;
import io.nut.core.search.SortKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NoLockFactory;

/**
 * An open shard. Its reader counts references, so closing it never pulls it from under a search.
 */
final class Shard {
  /** The values of a facet field are kept decoded if it has no more than this many. */
  static final int FEW_VALUES = 4096;

  private final DirectoryReader reader;
  private final Map<String, List<Value>> fewValues = new ConcurrentHashMap<>();

  private final Map<SortKey, SortTiers> tiers = new ConcurrentHashMap<>();

  Shard(Path folder) throws IOException {
    this.reader = open(folder);
  }

  /** An {@link MMapDirectory} holds nothing of its own, so only the reader needs closing. */
  static DirectoryReader open(Path folder) throws IOException {
    return DirectoryReader.open(new MMapDirectory(folder, NoLockFactory.INSTANCE));
  }

  DirectoryReader reader() {
    return reader;
  }

  /** A keyword field's values in ordinal order; empty if there are many, or none. */
  List<Value> fewValuesOf(String field) {
    return fewValues.computeIfAbsent(field, this::readFewValues);
  }

  /** Made at the first search in this order, and then kept: a byte for each document. */
  SortTiers tiersOf(SortKey key) {
    return tiers.computeIfAbsent(key, this::readTiers);
  }

  boolean hasTiersOf(SortKey key) {
    return tiers.containsKey(key);
  }

  private SortTiers readTiers(SortKey key) {
    try {
      return new SortTiers(reader.leaves().getFirst().reader(), key);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Value> readFewValues(String field) {
    try {
      SortedSetDocValues ordinals = MultiDocValues.getSortedSetValues(reader, field);
      List<Value> values = new ArrayList<>();
      if (ordinals != null && ordinals.getValueCount() <= FEW_VALUES) {
        for (int ordinal = 0; ordinal < ordinals.getValueCount(); ordinal++) {
          values.add(new Value.Text(ordinals.lookupOrd(ordinal).utf8ToString()));
        }
      }
      return values;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
