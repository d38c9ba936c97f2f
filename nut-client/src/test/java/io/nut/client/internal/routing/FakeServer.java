package io.nut.client.internal.routing;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.nut.core.ErrorCode;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.ServerAdvert;
import io.nut.core.search.Findings;
import io.nut.core.search.Match;
import io.nut.core.wire.Message;
import io.nut.core.wire.MessageCodec;
import io.nut.core.wire.Transport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Speaks the protocol on loopback. Shard n holds one document, doc-n. */
final class FakeServer implements AutoCloseable {
  final String id;
  final AtomicInteger searches = new AtomicInteger();
  volatile Duration delay = Duration.ZERO;
  volatile boolean frozen;
  volatile boolean behind;
  volatile ErrorCode failure;

  private final EventLoopGroup loop = Transport.eventLoops("fake-server", 1);
  private final String address;

  FakeServer(String id) {
    this.id = id;
    Channel listener =
        Transport.listen(
            loop,
            InetAddress.getLoopbackAddress(),
            0,
            pipeline -> pipeline.addLast(MessageCodec.forServer(), new Handler()));
    this.address = "127.0.0.1:" + ((InetSocketAddress) listener.localAddress()).getPort();
  }

  ServerAdvert advert(String group, Integer slot, Generation generation, List<Integer> shards) {
    return new ServerAdvert(
        id,
        id,
        group,
        address,
        0,
        slot,
        List.of(),
        List.of(),
        List.of(new ServerAdvert.Copy(generation.id(), shards, true, null, Map.of())));
  }

  @Override
  public void close() {
    Transport.shutDown(loop);
  }

  private Message answer(Message.Search search) {
    if (failure != null) {
      return new Message.Failure(search.id(), failure, "told to fail");
    }
    List<Match> matches =
        search.request().shards().stream()
            .map(shard -> new Match("doc-" + shard, 0, List.of(Match.scoreKey(1))))
            .toList();
    return new Message.Found(search.id(), new Findings(matches, matches.size(), List.of()));
  }

  private final class Handler extends SimpleChannelInboundHandler<Message> {
    @Override
    protected void channelRead0(ChannelHandlerContext connection, Message message) {
      if (message instanceof Message.Search search) {
        searches.incrementAndGet();
        if (behind) {
          reply(connection, new Message.Behind(search.id()), Duration.ZERO);
        }
        reply(connection, answer(search), delay);
      } else {
        reply(connection, message, Duration.ZERO);
      }
    }

    private void reply(ChannelHandlerContext connection, Message reply, Duration after) {
      if (!frozen) {
        var unused =
            connection
                .executor()
                .schedule(
                    () -> {
                      connection
                          .writeAndFlush(reply)
                          .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
                    },
                    after.toNanos(),
                    NANOSECONDS);
      }
    }
  }
}
