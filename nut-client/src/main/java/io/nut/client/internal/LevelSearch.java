package io.nut.client.internal;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.nut.client.internal.routing.FanOut;
import io.nut.client.internal.routing.Gathered;
import io.nut.core.search.Findings;
import io.nut.core.search.Selection;
import java.util.concurrent.CompletableFuture;

/** Finds one plan's page, asking as few levels as will give the same page as asking them all. */
final class LevelSearch {
  private final Plan plan;
  private final FanOut fanOut;

  LevelSearch(Plan plan, FanOut fanOut) {
    this.plan = plan;
    this.fanOut = fanOut;
  }

  CompletableFuture<Page> run() {
    boolean maySettleEarly =
        isInLevelOrder() && plan.selection().countUpTo() != Selection.COUNT_ALL;
    return search(1, isAuto() || maySettleEarly ? 1 : plan.level(), Gathered.NOTHING);
  }

  private CompletableFuture<Page> search(int first, int last, Gathered earlier) {
    Selection selection = plan.selection();
    Selection wanted =
        isInLevelOrder() ? selection.remainderAfter(earlier.merge(selection)) : selection;
    return fanOut
        .ask(plan.shardsOfLevels(first, last), wanted)
        .thenCompose(answered -> {
          Gathered all = earlier.plus(answered);
          if (!all.isComplete()
              && (!fanOut.allowsPartial() || (all.parts().isEmpty() && last >= lastLevel()))) {
            throw all.toFailure(plan.index());
          }
          Findings found = all.merge(selection);
          if (last < lastLevel() && isAuto() && found.count() < Math.max(1, plan.limit())) {
            return search(last + 1, last + 1, all);
          }
          // Servers go through the remaining levels in order, and stop early themselves.
          if (last < lastLevel() && !isAuto() && !selection.isSettledBy(found)) {
            return search(last + 1, lastLevel(), all);
          }
          return completedFuture(
              Page.cut(
                  found, plan, fanOut.position(), isAuto() ? last : plan.level(), all.missing()));
        });
  }

  private boolean isAuto() {
    return plan.level() == SearchSpec.AUTO_LEVEL;
  }

  private int lastLevel() {
    return isAuto() ? plan.generation().levels() : plan.level();
  }

  private boolean isInLevelOrder() {
    return plan.generation().isInLevelOrder(plan.selection().sort());
  }
}
