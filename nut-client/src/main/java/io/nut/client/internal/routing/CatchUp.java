package io.nut.client.internal.routing;

import io.nut.core.NutException;
import io.nut.core.cluster.Generation;
import io.nut.core.search.Answer;
import io.nut.core.search.Selection;
import io.nut.core.search.ShardRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Waits for every copy of a generation, spares' too, to reach a log position. */
public record CatchUp(Servers servers, Generation generation, long position, Deadline deadline) {
  /** The future never fails. A copy that is dead, frozen or past the deadline is not waited for. */
  public CompletableFuture<?> start() {
    List<CompletableFuture<?>> replies = new ArrayList<>();
    servers
        .routesOf(generation)
        .shardsOfHealthyServers()
        .asMap()
        .forEach((link, shards) -> {
          Reply reply = new Reply();
          link.send(
              new ShardRequest(
                  generation.id(),
                  position,
                  List.copyOf(shards),
                  Selection.NOTHING,
                  (int) deadline.remaining().toMillis()),
              deadline,
              reply);
          replies.add(reply.ended);
        });
    return CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new));
  }

  private static final class Reply implements ServerLink.Caller {
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    @Override
    public void found(Answer answer) {
      ended.complete(true);
    }

    @Override
    public void failed(NutException failure) {
      ended.complete(false);
    }

    @Override
    public void late(ServerLink.Delay why) {
      if (why == ServerLink.Delay.SILENT) {
        ended.complete(false);
      }
    }
  }
}
