package io.nut.lucene.shard;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import io.nut.core.Json;
import io.nut.core.cluster.Generation;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * Describes a finished generation.
 *
 * @param origin the input it was built from
 * @param statistics of each text and keyword field that has terms, over all shards
 * @param folders the files of the dictionary and of each shard, by folder name
 */
public record Manifest(
    String index,
    Generation generation,
    List<String> origin,
    Map<String, FieldStatistics> statistics,
    Map<String, List<StoredFile>> folders) {

  public static final String FILE = "manifest.json";
  public static final String DICTIONARY_FOLDER = "dictionary";

  /** The version of the manifest, the shards, the dictionary and the analyzers. */
  private static final int FORMAT = 1;

  private record Sealed(String crc32c, JsonNode manifest) {}

  public static String shardFolder(int shard) {
    return "shard-" + shard;
  }

  public static Manifest read(InputStream in) throws IOException {
    Sealed sealed = Json.readVersioned(in.readAllBytes(), Sealed.class, FORMAT);
    if (!checksum(sealed.manifest()).equals(sealed.crc32c())) {
      throw new IOException(FILE + " does not match its checksum");
    }
    return Json.MAPPER.treeToValue(sealed.manifest(), Manifest.class);
  }

  public byte[] toBytes() {
    JsonNode tree = Json.read(Json.write(this), JsonNode.class);
    return Json.writeVersioned(new Sealed(checksum(tree), tree), FORMAT);
  }

  public List<StoredFile> filesOf(String folder) {
    return requireNonNull(folders.get(folder), folder);
  }

  private static String checksum(JsonNode tree) {
    return HexFormat.of().toHexDigits(Hashing.crc32c().hashBytes(Json.write(tree)).asInt());
  }
}
