package io.nut.index;

import io.nut.core.Limits;
import io.nut.core.NutException;
import io.nut.core.cluster.Layout;
import io.nut.core.schema.Schema;
import io.nut.lucene.analysis.Analyzers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to build.
 *
 * @param inputs files, folders and globs; of rows with one id, the last in this order wins
 * @param schema null keeps the published schema, or infers one for a new index
 * @param idFields take the place of the schema's, unless there are none
 * @param shards for each level; null keeps the published count, or chooses one for a new index
 * @param asOf needed if there have been live writes since the last build
 * @param publish false leaves the generation staged
 * @param force publishes even an index of under half the size of the one it replaces
 */
public record BuildRequest(
    String index,
    List<String> inputs,
    @Nullable Schema schema,
    List<String> idFields,
    @Nullable Integer shards,
    @Nullable AsOf asOf,
    boolean publish,
    boolean force) {
  public BuildRequest {
    Layout.checkName("index", index);
    checkShards(shards);
    if (schema != null) {
      Analyzers.check(schema);
    }
  }

  public static void checkShards(@Nullable Integer shards) {
    if (shards != null && (shards < 1 || shards > Limits.SHARDS_PER_LEVEL)) {
      throw NutException.invalidRequest(
          "shards must be from 1 to %d, not %d".formatted(Limits.SHARDS_PER_LEVEL, shards));
    }
  }
}
