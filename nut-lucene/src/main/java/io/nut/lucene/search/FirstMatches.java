package io.nut.lucene.search;

import io.nut.core.search.Match;
import io.nut.core.search.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the first few of the matches that it is offered. */
final class FirstMatches {
  private final int size;
  private final Comparator<Match> order;
  private final java.util.PriorityQueue<Match> lastFirst;

  FirstMatches(Selection selection) {
    this.size = selection.hits();
    this.order = Match.order(selection.sort());
    this.lastFirst = new java.util.PriorityQueue<>(order.reversed());
  }

  void offer(Match match) {
    lastFirst.add(match);
    if (lastFirst.size() > size) {
      lastFirst.remove();
    }
  }

  /** The match that a newcomer has to precede; null while there is room. */
  @Nullable Match toBeat() {
    return lastFirst.size() < size ? null : lastFirst.peek();
  }

  List<Match> inOrder() {
    List<Match> matches = new ArrayList<>(lastFirst);
    matches.sort(order);
    return matches;
  }
}
