package io.nut.client;

import io.nut.client.internal.Session;
import io.nut.core.ErrorCode;
import io.nut.core.Messages;
import io.nut.core.NutException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;

/** One index, seen as documents of type {@code T}. Thread-safe, and free to make. */
public final class Index<T> {
  private final String name;
  private final DocumentMapper<T> mapper;
  private final Session session;
  private final Executor callbacks;

  Index(String name, DocumentMapper<T> mapper, Session session, Executor callbacks) {
    this.name = name;
    this.mapper = mapper;
    this.session = session;
    this.callbacks = callbacks;
  }

  public String name() {
    return name;
  }

  /**
   * Blocks until the answer is there, at most for the search's timeout.
   *
   * @throws NutException if the search is invalid, or cannot be answered in full
   */
  public Results<T> search(Search search) {
    try {
      return typed(session.search(name, search.spec()).get());
    } catch (ExecutionException e) {
      // Thrown anew, so that its stack trace shows the caller and not a network thread.
      NutException cause = NutException.from(e);
      throw new NutException(cause.code(), cause.getMessage(), cause.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NutException(
          ErrorCode.UNAVAILABLE, "the thread was interrupted while it waited for a search", e);
    }
  }

  /** Never blocks or throws. The future fails with a {@link NutException} as its cause. */
  public CompletableFuture<Results<T>> searchAsync(Search search) {
    return session
        .search(name, search.spec())
        .handleAsync(
            (results, failure) -> {
              if (failure != null) {
                throw NutException.from(failure);
              }
              return typed(results);
            },
            callbacks);
  }

  private Results<T> typed(Results<byte[]> results) {
    List<Hit<T>> hits = new ArrayList<>(results.hits().size());
    for (Hit<byte[]> hit : results.hits()) {
      try {
        hits.add(new Hit<>(hit.id(), hit.score(), mapper.map(hit.id(), hit.doc())));
      } catch (IOException e) {
        throw new NutException(
            ErrorCode.INVALID_REQUEST,
            "the document %s does not fit its Java type: %s"
                .formatted(Messages.quote(hit.id()), e.getMessage()),
            e);
      }
    }
    return new Results<>(
        Collections.unmodifiableList(hits),
        results.total(),
        results.facets(),
        results.next(),
        results.generation(),
        results.level(),
        results.cached(),
        results.missingShards());
  }
}
