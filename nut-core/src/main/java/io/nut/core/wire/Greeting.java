package io.nut.core.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.nut.core.security.Secret;

/**
 * A client's first frame: a ping whose body is its proof of the secret. A server that has no secret
 * takes it for any other ping, so clients can be given theirs first.
 */
public final class Greeting {
  /** Also the id of the {@link Message.Failure} with which a server refuses a connection. */
  public static final int ID = 0;

  private static final int LENGTH = MessageCodec.HEADER_BYTES + Secret.PROOF_BYTES;

  /** What a connection's first bytes show. */
  public enum Verdict {
    INCOMPLETE,
    ABSENT,
    WRONG,
    RIGHT
  }

  private Greeting() {}

  public static ByteBuf of(Secret secret) {
    return Unpooled.buffer()
        .writeInt(LENGTH)
        .writeByte(MessageCodec.VERSION)
        .writeByte(MessageCodec.PING)
        .writeInt(ID)
        .writeBytes(secret.proof());
  }

  /** Consumes nothing. */
  public static Verdict judge(ByteBuf received, Secret secret) {
    int start = received.readerIndex();
    if (received.readableBytes() >= Integer.BYTES && received.getInt(start) != LENGTH) {
      return Verdict.ABSENT;
    }
    if (received.readableBytes() < Integer.BYTES + LENGTH) {
      return Verdict.INCOMPLETE;
    }
    byte[] proof =
        ByteBufUtil.getBytes(
            received, start + Integer.BYTES + MessageCodec.HEADER_BYTES, Secret.PROOF_BYTES);
    return secret.accepts(proof) ? Verdict.RIGHT : Verdict.WRONG;
  }
}
