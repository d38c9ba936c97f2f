package io.nut.search.net;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.EncoderException;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.search.ShardRequest;
import io.nut.core.wire.Message;
import io.nut.core.wire.Transport;
import io.nut.lucene.search.GenerationSearcher;
import io.nut.search.store.ShardLoader;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import org.apache.lucene.index.QueryTimeout;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's connection. A quick search runs on the event loop, which saves two thread switches;
 * a slow one goes to the workers, and so does the rest of a burst that has held the loop too long.
 */
final class RequestHandler extends SimpleChannelInboundHandler<Message> {
  private static final Logger LOG = LoggerFactory.getLogger(RequestHandler.class);
  private static final long BURST_NANOS = Duration.ofMillis(10).toNanos();

  private final ShardLoader shards;
  private final SearchWorkers workers;
  private final LongAdder requests;
  private long spentInBurst;

  RequestHandler(ShardLoader shards, SearchWorkers workers, LongAdder requests) {
    this.shards = shards;
    this.workers = workers;
    this.requests = requests;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext connection, Message message) {
    switch (message) {
      case Message.Search(int id, ShardRequest request) -> search(connection, id, request);
      case Message.Ping ping -> reply(connection, ping);
      case Message.Unreadable(int id, String reason) ->
          reply(connection, new Message.Failure(id, ErrorCode.UNAVAILABLE, reason));
      default -> Transport.close(connection.channel());
    }
  }

  private void search(ChannelHandlerContext connection, int id, ShardRequest request) {
    requests.increment();
    long start = System.nanoTime();
    GenerationSearcher searcher = shards.searcherOf(request.generation());
    if (searcher == null || request.position() > 0) {
      reply(connection, new Message.Gone(id));
    } else if (spentInBurst < BURST_NANOS
        && searcher.isQuick(request.shards(), request.selection())) {
      reply(connection, answer(searcher, id, request, null));
      spentInBurst += System.nanoTime() - start;
    } else {
      long deadline = start + MILLISECONDS.toNanos(request.timeoutMillis());
      QueryTimeout timeout =
          () -> System.nanoTime() - deadline > 0 || !connection.channel().isActive();
      if (!workers.offer(() -> reply(connection, answer(searcher, id, request, timeout)))) {
        reply(
            connection,
            new Message.Failure(id, ErrorCode.OVERLOADED, "too many searches are waiting"));
      }
    }
  }

  private Message answer(
      GenerationSearcher searcher, int id, ShardRequest request, @Nullable QueryTimeout timeout) {
    try {
      return searcher
          .search(request.shards(), request.selection(), timeout)
          .<Message>map(findings -> new Message.Found(id, findings))
          .orElseGet(() -> new Message.Gone(id));
    } catch (NutException e) {
      return new Message.Failure(id, e.code(), e.getMessage());
    } catch (IOException | RuntimeException | InternalError | AssertionError e) {
      // Reading a damaged or truncated mapped file can throw any of these.
      LOG.error("A search of {} failed", request.generation().label(), e);
      shards.suspect(request.generation());
      return new Message.Failure(id, ErrorCode.INTERNAL, e.toString());
    }
  }

  private static void reply(ChannelHandlerContext connection, Message message) {
    connection
        .writeAndFlush(message)
        .addListener(written -> {
          if (written.cause() instanceof EncoderException tooLarge) {
            NutException why = NutException.from(tooLarge);
            reply(connection, new Message.Failure(message.id(), why.code(), why.getMessage()));
          }
        });
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext connection) {
    spentInBurst = 0;
  }

  /** Stops reading from a client that does not read its replies. */
  @Override
  public void channelWritabilityChanged(ChannelHandlerContext connection) {
    connection.channel().config().setAutoRead(connection.channel().isWritable());
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext connection, Throwable cause) {
    if (!(cause instanceof IOException)) {
      LOG.warn(
          "Closing the connection from {}: {}",
          connection.channel().remoteAddress(),
          cause.toString());
    }
    Transport.close(connection.channel());
  }
}
