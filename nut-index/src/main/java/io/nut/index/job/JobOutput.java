package io.nut.index.job;

import io.nut.lucene.shard.Manifest;
import io.nut.lucene.shard.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A generation's folder, a task's draft of it, or a backup's. What is written here is synced to
 * disk.
 */
public final class JobOutput {
  /** What only the build needs; it is deleted before the manifest is written. */
  static final String PARTS = "parts";

  static final String HFILES = PARTS + "/hfiles";

  private final Path folder;
  private final FileSystem files;

  public JobOutput(Path folder, Configuration conf) throws IOException {
    this.folder = folder;
    this.files = folder.getFileSystem(conf);
  }

  static String summary(int bucket) {
    return PARTS + "/summary-" + bucket + ".json";
  }

  static String dictionaryPart(int bucket) {
    return PARTS + "/dictionary-" + bucket;
  }

  Path folder() {
    return folder;
  }

  /** The folder that HBase bulk-loads. It is not there if there are no documents. */
  public Path hfiles() {
    return new Path(folder, HFILES);
  }

  /** Completes the generation. */
  public void seal(Manifest manifest) throws IOException {
    files.delete(new Path(folder, PARTS), true);
    write(Manifest.FILE, manifest.toBytes());
  }

  List<StoredFile> upload(java.nio.file.Path localFolder, String name) throws IOException {
    List<StoredFile> stored = new ArrayList<>();
    try (Stream<java.nio.file.Path> local = Files.list(localFolder)) {
      for (java.nio.file.Path file : local.sorted().toList()) {
        try (InputStream in = Files.newInputStream(file)) {
          stored.add(store(name + "/" + file.getFileName(), in));
        }
      }
    }
    return stored;
  }

  public void write(String name, byte[] content) throws IOException {
    store(name, new ByteArrayInputStream(content));
  }

  /** The names of a folder's files, in order; none if it is not there. */
  List<String> list(String name) throws IOException {
    Path inner = new Path(folder, name);
    return files.exists(inner)
        ? Arrays.stream(files.listStatus(inner))
            .map(file -> name + "/" + file.getPath().getName())
            .sorted()
            .toList()
        : List.of();
  }

  InputStream open(String name) throws IOException {
    return files.open(new Path(folder, name));
  }

  private StoredFile store(String name, InputStream content) throws IOException {
    Path path = new Path(folder, name);
    try (FSDataOutputStream out = files.create(path)) {
      StoredFile stored = StoredFile.copy(path.getName(), content, out);
      out.hsync();
      return stored;
    }
  }
}
