package io.nut.cli;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.nut.core.wire.Message;
import io.nut.core.wire.MessageCodec;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;

/** A connection to one search server, past the client's routing. */
final class RawServer implements Closeable {
  private final Socket socket;
  private final EmbeddedChannel codec = new EmbeddedChannel(MessageCodec.forClient());

  RawServer(String address) throws IOException {
    HostAndPort parsed = HostAndPort.fromString(address);
    this.socket = new Socket(InetAddresses.forString(parsed.getHost()), parsed.getPort());
    socket.setSoTimeout(60_000);
  }

  byte[] encode(Message message) {
    codec.writeOutbound(message);
    ByteBuf frame = codec.readOutbound();
    try {
      return ByteBufUtil.getBytes(frame);
    } finally {
      frame.release();
    }
  }

  Message ask(Message message) throws IOException {
    return ask(encode(message));
  }

  /** Gives the final reply. */
  Message ask(byte[] frame) throws IOException {
    socket.getOutputStream().write(frame);
    DataInputStream in = new DataInputStream(socket.getInputStream());
    Message reply;
    do {
      int length = in.readInt();
      codec.writeInbound(Unpooled.wrappedBuffer(Ints.toByteArray(length), in.readNBytes(length)));
      reply = codec.readInbound();
    } while (reply instanceof Message.Behind);
    return reply;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
