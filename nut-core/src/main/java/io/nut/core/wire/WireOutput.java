package io.nut.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.nut.core.document.Value;
import java.util.Collection;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the primitives of the binary format. {@link WireInput} reads them. */
public final class WireOutput {
  private final ByteBuf buffer;

  public WireOutput(ByteBuf buffer) {
    this.buffer = buffer;
  }

  public static byte[] toBytes(Consumer<WireOutput> writer) {
    ByteBuf buffer = Unpooled.buffer();
    try {
      writer.accept(new WireOutput(buffer));
      return ByteBufUtil.getBytes(buffer);
    } finally {
      buffer.release();
    }
  }

  /** Seven bits a byte, lowest first. Negative numbers take ten bytes. */
  public WireOutput unsigned(long number) {
    long rest = number;
    while ((rest & ~0x7FL) != 0) {
      buffer.writeByte((int) (rest & 0x7F) | 0x80);
      rest >>>= 7;
    }
    buffer.writeByte((int) rest);
    return this;
  }

  public WireOutput signed(long number) {
    return unsigned((number << 1) ^ (number >> 63));
  }

  public WireOutput flag(boolean flag) {
    return unsigned(flag ? 1 : 0);
  }

  public WireOutput fraction(float number) {
    buffer.writeFloat(number);
    return this;
  }

  public WireOutput string(String text) {
    return bytes(text.getBytes(UTF_8));
  }

  public WireOutput bytes(byte[] bytes) {
    unsigned(bytes.length);
    buffer.writeBytes(bytes);
    return this;
  }

  public <T extends @Nullable Object> WireOutput list(
      Collection<T> items, BiConsumer<WireOutput, T> writer) {
    unsigned(items.size());
    for (T item : items) {
      writer.accept(this, item);
    }
    return this;
  }

  public <T> WireOutput optional(@Nullable T item, BiConsumer<WireOutput, T> writer) {
    flag(item != null);
    if (item != null) {
      writer.accept(this, item);
    }
    return this;
  }

  /** A tag (0 none, 1 number, 2 text) and the value. */
  public WireOutput value(@Nullable Value value) {
    if (value instanceof Value.Numeric number) {
      return unsigned(1).signed(number.bits());
    }
    return value instanceof Value.Text text ? unsigned(2).string(text.text()) : unsigned(0);
  }
}
