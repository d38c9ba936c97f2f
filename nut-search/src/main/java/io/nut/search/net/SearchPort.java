package io.nut.search.net;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.nut.core.wire.MessageCodec;
import io.nut.core.wire.Transport;
import io.nut.search.store.ShardLoader;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;

/** The port that clients search through, and the threads behind it. */
public final class SearchPort implements AutoCloseable {
  private static final Duration QUIET = Duration.ofMillis(250);
  private static final Duration MAX_DRAIN = Duration.ofSeconds(3);

  private final int cores = Runtime.getRuntime().availableProcessors();
  private final EventLoopGroup loops = Transport.eventLoops("nut-server", cores);
  private final SearchWorkers workers = new SearchWorkers(cores);
  private final LongAdder requests = new LongAdder();
  private final Channel listener;

  public SearchPort(String host, int port, ShardLoader shards) {
    this.listener =
        Transport.listen(
            loops,
            host,
            port,
            pipeline ->
                pipeline.addLast(
                    Transport.flushTogether(),
                    MessageCodec.forServer(),
                    new RequestHandler(shards, workers, requests)));
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) listener.localAddress();
  }

  /** Keeps answering until clients stop asking, or for a few seconds, and then closes. */
  @Override
  public void close() {
    Stopwatch draining = Stopwatch.createStarted();
    do {
      requests.reset();
      Uninterruptibles.sleepUninterruptibly(QUIET);
    } while (requests.sum() > 0 && draining.elapsed().compareTo(MAX_DRAIN) < 0);
    workers.close();
    Transport.shutDown(loops);
  }
}
