package io.nut.index.publish;

import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.cluster.Coordinator;
import io.nut.core.cluster.GenerationId;
import io.nut.core.cluster.IndexState;
import io.nut.core.cluster.Layout;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;

/**
 * One build's right to change an index. An ephemeral node makes builds wait their turn, but safety
 * does not rest on it: each build takes the next generation number, and may write the index's state
 * only while that is still the last one taken. The claim ends with the ZooKeeper session.
 */
public final class BuildClaim {
  private static final Duration POLL = Duration.ofMillis(200);

  private record Holder(String process, UUID token) {}

  private final Coordinator coordinator;
  private final String index;
  private final Holder holder =
      new Holder(ManagementFactory.getRuntimeMXBean().getName(), UUID.randomUUID());
  private final IndexState before;

  /** Blocks while another build of the index runs, and tells {@code notes} so. */
  public BuildClaim(Coordinator coordinator, String index, Consumer<String> notes)
      throws InterruptedException {
    this.coordinator = coordinator;
    this.index = index;
    for (boolean told = false; !tryLock(); told = true) {
      if (!told) {
        notes.accept(
            "Waiting for the build of %s by %s to end."
                .formatted(index, currentHolder().map(Holder::process).orElse("another process")));
      }
      Thread.sleep(POLL);
    }
    this.before = write(state -> state.withNextNumber(Instant.now()));
  }

  /** The index's state as this build found it, with its own number taken. */
  public IndexState before() {
    return before;
  }

  public GenerationId generation() {
    return new GenerationId(before.uuid(), before.lastNumber());
  }

  /** Changes the index's state, unless a later build has begun. {@code change} may run again. */
  IndexState update(UnaryOperator<IndexState> change) {
    return write(state -> {
      if (!generation().equals(new GenerationId(state.uuid(), state.lastNumber()))) {
        throw new NutException(
            ErrorCode.UNAVAILABLE,
            "this build lost its ZooKeeper session, and a later build of "
                + index
                + " took its place");
      }
      return change.apply(state);
    });
  }

  private IndexState write(UnaryOperator<IndexState> change) {
    String path = coordinator.layout().index(index);
    while (true) {
      Stat stat = new Stat();
      Optional<IndexState> stored = coordinator.read(path, IndexState.class, stat);
      IndexState changed = change.apply(stored.orElseGet(IndexState::empty));
      byte[] data = Layout.encode(changed);
      if (stored.isEmpty()
          ? tryWrite(curator -> curator.create().creatingParentsIfNeeded().forPath(path, data))
          : tryWrite(
              curator -> curator.setData().withVersion(stat.getVersion()).forPath(path, data))) {
        return changed;
      }
    }
  }

  private boolean tryLock() {
    String path = coordinator.layout().build(index);
    // A create whose reply was lost fails when it is retried, though the node is this build's.
    return tryWrite(curator ->
        curator
            .create()
            .creatingParentsIfNeeded()
            .withMode(CreateMode.EPHEMERAL)
            .forPath(path, Layout.encode(holder)))
        || currentHolder().equals(Optional.of(holder));
  }

  private Optional<Holder> currentHolder() {
    return coordinator.read(coordinator.layout().build(index), Holder.class, new Stat());
  }

  /** False if another writer came first. */
  private boolean tryWrite(Coordinator.Call<Object> write) {
    return coordinator.call(
        "record the build of " + index,
        curator -> {
          try {
            write.run(curator);
            return true;
          } catch (KeeperException.NodeExistsException | KeeperException.BadVersionException e) {
            return false;
          }
        });
  }
}
