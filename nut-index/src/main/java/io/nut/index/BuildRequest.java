package io.nut.index;

import io.nut.core.Limits;
import io.nut.core.NutException;
import io.nut.core.cluster.Layout;
import io.nut.core.schema.Schema;
import io.nut.index.input.Input;
import io.nut.index.input.InputFiles;
import io.nut.lucene.analysis.Analyzers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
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
    Tolerance tolerance,
    boolean publish,
    boolean force) {
  /**
   * How many bad rows may be passed over, and where they are listed.
   *
   * @param rejects null for a file in the working folder, named after the generation
   */
  public record Tolerance(long maxErrors, @Nullable Path rejects) {
    public static final Tolerance NONE = new Tolerance(0, null);

    public Tolerance {
      if (maxErrors < 0) {
        throw NutException.invalidRequest("--max-errors must be 0 or more, not " + maxErrors);
      }
      Path folder = rejects == null ? Path.of("") : rejects.toAbsolutePath().getParent();
      if ((maxErrors > 0 || rejects != null)
          && (folder == null
              || !Files.isWritable(folder)
              || (rejects != null && Files.isDirectory(rejects)))) {
        throw NutException.invalidRequest(
            "the rejects file cannot be written there; name another with --rejects");
      }
    }
  }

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

  List<Input> findInputs(Configuration conf, Consumer<String> notes) {
    List<Input> found = InputFiles.find(inputs, conf, notes);
    Path rejects = tolerance.rejects();
    if (rejects != null
        && found.stream()
            .anyMatch(input ->
                rejects.toAbsolutePath().normalize().toString().equals(input.uri().getPath()))) {
      throw NutException.invalidRequest(
          "--rejects: " + rejects + " is part of the input, and would be written over");
    }
    return found;
  }
}
