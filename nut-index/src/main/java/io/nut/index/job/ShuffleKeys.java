package io.nut.index.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * The job's keys, which sort as plain bytes: the bucket, the id, a zero byte, and the row's place
 * in the input, reversed so that of equal ids the last comes first. Ids hold no zero byte.
 */
final class ShuffleKeys {
  private static final int SUFFIX_BYTES = 1 + Integer.BYTES + Long.BYTES;

  /** Sends each key to the reducer of its bucket. */
  static final class ByBucket extends Partitioner<BytesWritable, BytesWritable> {
    @Override
    public int getPartition(BytesWritable key, BytesWritable value, int reducers) {
      return ByteBuffer.wrap(key.getBytes()).getShort();
    }
  }

  private ShuffleKeys() {}

  static BytesWritable ofDocument(int bucket, String id, int part, long row) {
    byte[] idBytes = id.getBytes(UTF_8);
    ByteBuffer key = ByteBuffer.allocate(Short.BYTES + idBytes.length + SUFFIX_BYTES);
    return new BytesWritable(
        key.putShort((short) bucket)
            .put(idBytes)
            .put((byte) 0)
            .putInt(~part)
            .putLong(~row)
            .array());
  }

  /** The key of a mapper's highest level value. Its id is empty, so it precedes every document. */
  static BytesWritable ofNewest(int bucket) {
    return ofDocument(bucket, "", 0, 0);
  }

  static byte[] idOf(BytesWritable key) {
    return Arrays.copyOfRange(key.getBytes(), Short.BYTES, key.getLength() - SUFFIX_BYTES);
  }
}
