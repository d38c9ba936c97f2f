package io.nut.search.live;

import io.nut.core.cluster.GenerationId;
import io.nut.db.ChangeLog;
import io.nut.db.HBaseLink;
import io.nut.lucene.search.ShardSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A server's connection to HBase, and the threads on which its followers work. */
public final class LogFollowers implements AutoCloseable {
  private final HBaseLink hbase;
  private final Runnable onChange;
  private final Set<LogFollower> followers = ConcurrentHashMap.newKeySet();

  /** A follower uses one thread at most, and none while it is idle. */
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("nut-log-", 1).daemon().factory());

  public LogFollowers(HBaseLink hbase, Runnable onChange) {
    this.hbase = hbase;
    this.onChange = onChange;
  }

  /** The follower begins to catch up at once. */
  public LogFollower follow(GenerationId generation, ShardSet shards) {
    LogFollower follower =
        new LogFollower(shards, new ChangeLog(hbase, generation.index()), threads, onChange);
    followers.add(follower);
    follower.poll();
    return follower;
  }

  /** Lets go of closed followers, and of their shards with them. */
  public void forgetClosed() {
    followers.removeIf(LogFollower::isClosed);
  }

  /** That of the follower that is furthest behind. */
  public double lagSeconds() {
    return followers.stream().mapToLong(follower -> follower.lag().toMillis()).max().orElse(0)
        / 1e3;
  }

  /** Call it after closing the followers. It does not interrupt, which Lucene forbids. */
  @Override
  public void close() {
    threads.shutdown();
    hbase.close();
  }
}
