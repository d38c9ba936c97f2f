package io.nut.lucene.shard;

import com.google.common.base.Preconditions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** A file of a shard or dictionary, and what its bytes must add up to. */
public record StoredFile(String name, long bytes, String crc32c) {
  public StoredFile {
    // The name is resolved against a server's local folder.
    Preconditions.checkArgument(name.matches("\\w[\\w.-]*"), "bad file name %s", name);
  }

  /** Copies a stream to its end, and describes what went through. Closes neither stream. */
  public static StoredFile copy(String name, InputStream from, OutputStream to) throws IOException {
    CheckedInputStream checked = new CheckedInputStream(from, new CRC32C());
    long bytes = checked.transferTo(to);
    return new StoredFile(
        name, bytes, HexFormat.of().toHexDigits((int) checked.getChecksum().getValue()));
  }

  /** Copies {@code source} into {@code folder}, checks it, and closes the source. */
  public void download(InputStream source, Path folder) throws IOException {
    try (source) {
      // Writing over a file would change it under a reader that still has it mapped.
      Path file = Files.createDirectories(folder).resolve(name);
      Files.deleteIfExists(file);
      try (OutputStream out = Files.newOutputStream(file)) {
        if (!equals(copy(name, source, out))) {
          throw new IOException(
              folder.getFileName() + "/" + name + " in the repository does not match its checksum");
        }
      }
    }
  }

  /** Reads the whole file to tell whether {@code folder} holds it undamaged. */
  public boolean isIntactIn(Path folder) {
    try (InputStream in = Files.newInputStream(folder.resolve(name))) {
      return equals(copy(name, in, OutputStream.nullOutputStream()));
    } catch (IOException missingOrUnreadable) {
      return false;
    }
  }
}
