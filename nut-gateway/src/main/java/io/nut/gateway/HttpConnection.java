package io.nut.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.timeout.IdleStateEvent;
import io.nut.core.NutException;
import io.nut.core.wire.Transport;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** One HTTP connection. Requests may be answered in any order, but replies leave in theirs. */
final class HttpConnection extends SimpleChannelInboundHandler<FullHttpRequest> {
  private static final int MAX_WAITING = 64;

  private final Endpoints endpoints;
  private final Queue<CompletableFuture<Reply>> waiting = new ArrayDeque<>();

  HttpConnection(Endpoints endpoints) {
    this.endpoints = endpoints;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext connection, FullHttpRequest request) {
    if (request.decoderResult().isFailure()) {
      String why =
          request.decoderResult().cause() instanceof TooLongFrameException
              ? "the URL or the headers are too long; POST the search as JSON"
              : "this is not a valid HTTP request";
      connection
          .writeAndFlush(Reply.of(NutException.invalidRequest(why)).toResponse())
          .addListener(ChannelFutureListener.CLOSE);
      return;
    }
    // Netty reads the URL as Latin-1, and curl sends what is typed as raw UTF-8.
    request.setUri(new String(request.uri().getBytes(StandardCharsets.ISO_8859_1), UTF_8));
    CompletableFuture<Reply> reply = endpoints.answer(request);
    waiting.add(reply);
    var unused = reply.thenRunAsync(() -> sendReady(connection), connection.executor());
    throttle(connection);
  }

  private void sendReady(ChannelHandlerContext connection) {
    while (!waiting.isEmpty() && waiting.element().isDone()) {
      connection
          .writeAndFlush(waiting.remove().join().toResponse())
          .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }
    throttle(connection);
  }

  /** Stops reading from a client that is far ahead of its replies, or does not read them. */
  private void throttle(ChannelHandlerContext connection) {
    connection
        .channel()
        .config()
        .setAutoRead(waiting.size() < MAX_WAITING && connection.channel().isWritable());
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext connection) {
    throttle(connection);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext connection, Object event) {
    if (event instanceof IdleStateEvent && waiting.isEmpty()) {
      Transport.close(connection.channel());
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext connection, Throwable cause) {
    Transport.close(connection.channel());
  }
}
