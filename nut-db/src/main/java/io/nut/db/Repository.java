package io.nut.db;

import com.google.common.primitives.Longs;
import io.nut.core.NutException;
import io.nut.core.cluster.GenerationId;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The folder that holds every generation, as INDEX_UUID/NUMBER. Thread-safe. Calls block. */
public final class Repository {
  private final FileSystem files;
  private final Path root;

  public Repository(String uri, Configuration conf) {
    try {
      Path path = new Path(uri);
      this.files = path.getFileSystem(conf);
      this.root = files.makeQualified(path);
    } catch (IOException | IllegalArgumentException e) {
      throw NutException.unavailable("cannot open the repository " + uri, e);
    }
  }

  public FileSystem files() {
    return files;
  }

  public Path folder(GenerationId generation) {
    return new Path(folder(generation.index()), Long.toString(generation.number()));
  }

  public InputStream open(GenerationId generation, String file) throws IOException {
    return files.open(new Path(folder(generation), file));
  }

  /** The generations of an index that have a folder, finished or not. */
  public List<GenerationId> list(UUID index) throws IOException {
    if (!files.exists(folder(index))) {
      return List.of();
    }
    return Arrays.stream(files.listStatus(folder(index)))
        .map(status -> Longs.tryParse(status.getPath().getName()))
        .filter(Objects::nonNull)
        .map(number -> new GenerationId(index, number))
        .toList();
  }

  public void delete(GenerationId generation) throws IOException {
    files.delete(folder(generation), true);
  }

  private Path folder(UUID index) {
    return new Path(root, index.toString());
  }
}
