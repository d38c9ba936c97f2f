package io.nut.index.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.log.Change;
import io.nut.index.input.StagedFiles;
import java.io.IOException;
import java.util.Iterator;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.zlib.ZlibCompressor;
import org.apache.hadoop.io.compress.zlib.ZlibFactory;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** A compressed SequenceFile of ids and documents, and what its records must add up to. */
record ChangeFile(String name, long records, long crc32c) {
  static ChangeFile write(Path folder, String name, Stream<Change> changes, Configuration conf)
      throws IOException {
    CRC32C checksum = new CRC32C();
    long records = 0;
    Configuration quick = new Configuration(conf);
    ZlibFactory.setCompressionLevel(quick, ZlibCompressor.CompressionLevel.BEST_SPEED);
    try (FSDataOutputStream out =
        folder.getFileSystem(conf).create(new Path(folder, name), false)) {
      try (SequenceFile.Writer writer =
          SequenceFile.createWriter(
              quick,
              SequenceFile.Writer.stream(out),
              SequenceFile.Writer.keyClass(Text.class),
              SequenceFile.Writer.valueClass(BytesWritable.class),
              SequenceFile.Writer.compression(
                  SequenceFile.CompressionType.BLOCK,
                  ReflectionUtils.newInstance(DefaultCodec.class, quick)))) {
        for (Iterator<Change> each = changes.iterator(); each.hasNext(); records++) {
          Change change = each.next();
          writer.append(new Text(change.id()), new BytesWritable(change.json()));
          add(change, checksum);
        }
      }
      out.hsync();
    }
    return new ChangeFile(name, records, checksum.getValue());
  }

  /** The stream fails, at its end at the latest, if the file is damaged. The caller closes it. */
  Stream<Change> read(Path folder, Configuration conf) {
    Path path = new Path(folder, name);
    try {
      SequenceFile.Reader reader =
          new SequenceFile.Reader(conf, SequenceFile.Reader.file(StagedFiles.locate(path, conf)));
      return Streams.stream(new Records(reader, path)).onClose(() -> IOUtils.closeStream(reader));
    } catch (IOException e) {
      throw damaged(path, e.toString(), e);
    }
  }

  private static void add(Change change, CRC32C checksum) {
    checksum.update(change.id().getBytes(UTF_8));
    checksum.update(change.json());
  }

  private static NutException damaged(Path path, String how, @Nullable Exception cause) {
    return new NutException(
        ErrorCode.INVALID_INPUT,
        "the backup's file " + path + " is missing or damaged: " + how,
        cause);
  }

  private final class Records extends AbstractIterator<Change> {
    private final SequenceFile.Reader reader;
    private final Path path;
    private final CRC32C checksum = new CRC32C();
    private long seen;

    Records(SequenceFile.Reader reader, Path path) {
      this.reader = reader;
      this.path = path;
    }

    @Override
    protected @Nullable Change computeNext() {
      Text id = new Text();
      BytesWritable json = new BytesWritable();
      try {
        if (reader.next(id, json)) {
          Change change = new Change(id.toString(), json.copyBytes());
          add(change, checksum);
          seen++;
          return change;
        }
      } catch (IOException | RuntimeException e) {
        throw damaged(path, e.toString(), e);
      }
      if (seen != records || checksum.getValue() != crc32c) {
        throw damaged(path, "it does not match its checksum", null);
      }
      return endOfData();
    }
  }
}
