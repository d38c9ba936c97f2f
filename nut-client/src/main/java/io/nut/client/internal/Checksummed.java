package io.nut.client.internal;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import io.nut.core.NutException;
import io.nut.core.wire.WireInput;
import io.nut.core.wire.WireOutput;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Guards bytes that leave the process and come back: cursors and cached pages. */
final class Checksummed {
  private Checksummed() {}

  static byte[] write(Consumer<WireOutput> writer) {
    byte[] body = WireOutput.toBytes(writer);
    return Bytes.concat(body, checksum(body));
  }

  /** Empty if the bytes are damaged, or are not what {@code reader} expects. */
  static <T> Optional<T> read(byte[] bytes, Function<WireInput, T> reader) {
    byte[] body = Arrays.copyOf(bytes, Math.max(0, bytes.length - Integer.BYTES));
    if (!Arrays.equals(checksum(body), Arrays.copyOfRange(bytes, body.length, bytes.length))) {
      return Optional.empty();
    }
    try {
      return Optional.of(reader.apply(WireInput.of(body)));
    } catch (NutException malformed) {
      return Optional.empty();
    }
  }

  private static byte[] checksum(byte[] body) {
    return Hashing.crc32c().hashBytes(body).asBytes();
  }
}
