package io.nut.client.internal.routing;

import java.util.concurrent.atomic.AtomicInteger;

/** Lets one request in twenty be hedged, so that hedging cannot overload a slow cluster. */
final class HedgeBudget {
  private static final int REQUESTS_PER_HEDGE = 20;
  private static final int MAX_SAVED = 20 * REQUESTS_PER_HEDGE;

  private final AtomicInteger saved = new AtomicInteger(MAX_SAVED);

  void earn() {
    if (saved.get() < MAX_SAVED) {
      saved.incrementAndGet();
    }
  }

  boolean trySpend() {
    return saved.getAndUpdate(now -> now >= REQUESTS_PER_HEDGE ? now - REQUESTS_PER_HEDGE : now)
        >= REQUESTS_PER_HEDGE;
  }
}
