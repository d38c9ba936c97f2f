package io.nut.db;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Hadoop's local file system without two costs. It forks no {@code chmod} for each file, and it
 * keeps no .crc files, whose streams ignore {@code hsync}. Nut and HBase keep their own checksums.
 */
public final class PlainLocalFileSystem extends LocalFileSystem {
  /**
   * If true, closing a file syncs it to disk. HBase discards its write-ahead log once it has closed
   * a data file, and counts on HDFS's replicas to keep that.
   */
  public static final String SYNC_ON_CLOSE = "nut.fs.sync-on-close";

  public PlainLocalFileSystem() {
    super(new Raw());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  /** Hadoop's own would take a name with a colon for a URI, and so could not open such a file. */
  @Override
  public Path getChecksumFile(Path file) {
    return new Path(file.getParent(), new Path(null, null, "." + file.getName() + ".crc"));
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    protected OutputStream createOutputStreamWithMode(
        Path path, boolean append, FsPermission permission) throws IOException {
      OutputStream file = super.createOutputStreamWithMode(path, append, permission);
      return getConf().getBoolean(SYNC_ON_CLOSE, false) ? new SyncedOnClose(file) : file;
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      String mode =
          permission.getUserAction().SYMBOL
              + permission.getGroupAction().SYMBOL
              + permission.getOtherAction().SYMBOL;
      Files.setPosixFilePermissions(
          pathToFile(path).toPath(), PosixFilePermissions.fromString(mode));
    }
  }

  private static final class SyncedOnClose extends FSDataOutputStream {
    private boolean closed;

    SyncedOnClose(OutputStream file) {
      super(file, null);
    }

    @Override
    public void close() throws IOException {
      try (Closeable file = super::close) {
        if (!closed) {
          closed = true;
          hsync();
        }
      }
    }
  }
}
