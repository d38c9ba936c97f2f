package io.nut.core.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nut.core.document.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A count for each of some keys, in the keys' order. Servers send every count, which is what makes
 * facets exact, so they are packed in one array and added up without being decoded. Immutable.
 */
public final class Counts {
  public static final Counts NONE = new Counts(new byte[0]);

  /** Each entry is a key's length in two bytes, the key, and its count in eight. */
  private final byte[] packed;

  /** A decoded key and its count. */
  public record Entry(Value key, long count) {}

  /** Takes what {@link #packed} gave. */
  public Counts(byte[] packed) {
    this.packed = packed;
  }

  /** The bytes must not be changed. */
  public byte[] packed() {
    return packed;
  }

  public static Counts sum(List<Counts> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    java.util.PriorityQueue<Cursor> heads = new java.util.PriorityQueue<>(Cursor::compareKeys);
    parts.stream().map(part -> new Cursor(part.packed)).filter(Cursor::next).forEach(heads::add);
    Builder sum = new Builder(parts.stream().mapToInt(part -> part.packed.length).sum());
    while (!heads.isEmpty()) {
      Cursor first = heads.remove();
      long count = first.count();
      while (!heads.isEmpty() && heads.element().compareKeys(first) == 0) {
        Cursor same = heads.remove();
        count += same.count();
        if (same.next()) {
          heads.add(same);
        }
      }
      sum.add(first.bytes.array(), first.key, first.keyLength, count);
      if (first.next()) {
        heads.add(first);
      }
    }
    return sum.build();
  }

  /** Only the highest counts, and of equal ones the lowest keys. */
  public Counts commonest(int size) {
    java.util.PriorityQueue<Cursor> kept =
        new java.util.PriorityQueue<>(
            Comparator.comparingLong(Cursor::count).thenComparingInt(entry -> -entry.key));
    for (Cursor entry = new Cursor(packed); entry.next(); ) {
      if (kept.size() < size || (size > 0 && entry.count() > kept.element().count())) {
        kept.add(entry.copy());
      }
      if (kept.size() > size) {
        kept.remove();
      }
    }
    Builder commonest = new Builder();
    kept.stream()
        .sorted(Comparator.comparingInt(entry -> entry.key))
        .forEach(entry -> commonest.add(packed, entry.key, entry.keyLength, entry.count()));
    return commonest.build();
  }

  public int size() {
    int size = 0;
    for (Cursor entry = new Cursor(packed); entry.next(); ) {
      size++;
    }
    return size;
  }

  /** In the keys' order. {@code numeric} is how they were added. */
  public List<Entry> entries(boolean numeric) {
    List<Entry> entries = new ArrayList<>();
    for (Cursor entry = new Cursor(packed); entry.next(); ) {
      entries.add(
          new Entry(
              numeric
                  ? new Value.Numeric(entry.bytes.getLong(entry.key) ^ Long.MIN_VALUE)
                  : new Value.Text(new String(packed, entry.key, entry.keyLength, UTF_8)),
              entry.count()));
    }
    return entries;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Counts counts && Arrays.equals(packed, counts.packed);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(packed);
  }

  /** Takes keys in rising order: strings as UTF-8, or numbers. */
  public static final class Builder {
    private ByteBuffer bytes;

    public Builder() {
      this(256);
    }

    private Builder(int capacity) {
      this.bytes = ByteBuffer.allocate(capacity);
    }

    public void add(byte[] key, int offset, int length, long count) {
      reserve(length).put(key, offset, length).putLong(count);
    }

    public void add(long key, long count) {
      reserve(Long.BYTES).putLong(key ^ Long.MIN_VALUE).putLong(count);
    }

    public int bytes() {
      return bytes.position();
    }

    public Counts build() {
      return new Counts(Arrays.copyOf(bytes.array(), bytes.position()));
    }

    private ByteBuffer reserve(int keyLength) {
      int needed = Short.BYTES + keyLength + Long.BYTES;
      if (bytes.remaining() < needed) {
        bytes = ByteBuffer.allocate(bytes.capacity() * 3 / 2 + needed).put(bytes.flip());
      }
      return bytes.putShort((short) keyLength);
    }
  }

  private static final class Cursor {
    private final ByteBuffer bytes;
    private int key = -Long.BYTES;
    private int keyLength;

    Cursor(byte[] packed) {
      this.bytes = ByteBuffer.wrap(packed);
    }

    boolean next() {
      int start = key + keyLength + Long.BYTES;
      if (start == bytes.limit()) {
        return false;
      }
      keyLength = bytes.getShort(start);
      key = start + Short.BYTES;
      return true;
    }

    long count() {
      return bytes.getLong(key + keyLength);
    }

    int compareKeys(Cursor other) {
      return Arrays.compareUnsigned(
          bytes.array(),
          key,
          key + keyLength,
          other.bytes.array(),
          other.key,
          other.key + other.keyLength);
    }

    Cursor copy() {
      Cursor copy = new Cursor(bytes.array());
      copy.key = key;
      copy.keyLength = keyLength;
      return copy;
    }
  }
}
