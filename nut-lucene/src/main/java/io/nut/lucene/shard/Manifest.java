package io.nut.lucene.shard;

import static java.util.Objects.requireNonNull;

import io.nut.core.Sealed;
import io.nut.core.cluster.Generation;
import io.nut.core.schema.Companion;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/**
 * Describes a finished generation.
 *
 * @param origin the input it was built from
 * @param statistics of each text and keyword field that has terms, over all shards
 * @param folders the files of the dictionary and of each shard, by folder name
 * @param writtenWords whether stemmed fields have their {@link Companion#WORDS}, which format 1
 *     lacks
 */
public record Manifest(
    String index,
    Generation generation,
    List<String> origin,
    Map<String, FieldStatistics> statistics,
    Map<String, List<StoredFile>> folders,
    boolean writtenWords) {

  public static final String FILE = "manifest.json";
  public static final String DICTIONARY_FOLDER = "dictionary";

  /** The version of the manifest, the shards, the dictionary and the analyzers. */
  private static final int FORMAT = 2;

  public static String shardFolder(int shard) {
    return "shard-" + shard;
  }

  public static Manifest read(InputStream in) throws IOException {
    return Sealed.read(in.readAllBytes(), Manifest.class, FORMAT);
  }

  public byte[] toBytes() {
    return Sealed.write(this, FORMAT);
  }

  public List<StoredFile> filesOf(String folder) {
    return requireNonNull(folders.get(folder), folder);
  }
}
