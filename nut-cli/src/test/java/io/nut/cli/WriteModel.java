package io.nut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.Lineage;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;

/**
 * What an index must hold at each log position: a plain map for each build's input, and every
 * acknowledged write. Thread-safe.
 */
final class WriteModel {
  /** {@code day} decides the level, so a rewritten document often moves to another. */
  record Item(String id, long version, String tag, long day, String text) {
    static Item random(String id, long version, Random random) {
      return new Item(
          id,
          version,
          "t" + random.nextInt(3),
          random.nextInt(100),
          random.nextBoolean() ? "odd word" : "word");
    }
  }

  /**
   * An acknowledged put or, with no item, a delete.
   *
   * @param unsureAfter an earlier try had no known outcome, and may have landed after this position
   */
  record Write(String id, Optional<Item> item, long position, OptionalLong unsureAfter) {}

  /** All that one search returned, over its pages. */
  record Answer(Predicate<Item> wanted, long generation, long position, List<Item> items) {}

  private final Queue<Write> writes = new ConcurrentLinkedQueue<>();
  private final Map<Long, Map<String, Item>> inputByBuild = new ConcurrentHashMap<>();
  private final Map<Long, Lineage> lineages = new ConcurrentHashMap<>();

  void wrote(Write write) {
    writes.add(write);
  }

  void built(long number, List<Item> input) {
    inputByBuild.put(number, Maps.uniqueIndex(input, Item::id));
  }

  void published(Generation generation) {
    lineages.put(generation.id().number(), generation.lineage());
  }

  long unsureWrites() {
    return writes.stream().filter(write -> write.unsureAfter().isPresent()).count();
  }

  /** Call it once every write has been acknowledged. */
  void check(Collection<Answer> answers, List<String> ids) {
    ListMultimap<String, Write> byId =
        Multimaps.index(
            writes.stream().sorted(Comparator.comparingLong(Write::position)).toList(), Write::id);
    for (Answer answer : answers) {
      Lineage lineage = lineages.get(answer.generation());
      Map<String, Item> found = Maps.uniqueIndex(answer.items(), Item::id);
      for (String id : ids) {
        Set<Optional<Item>> allowed = new HashSet<>();
        Optional<Item> sure = Optional.ofNullable(inputByBuild.get(lineage.build()).get(id));
        for (Write write : byId.get(id)) {
          if (write.position() > lineage.logPosition() && write.position() <= answer.position()) {
            sure = write.item();
          } else if (write.position() > answer.position()
              && write.unsureAfter().orElse(Long.MAX_VALUE) < answer.position()) {
            allowed.add(write.item().filter(answer.wanted()));
          }
        }
        allowed.add(sure.filter(answer.wanted()));
        assertThat(allowed)
            .as("%s in generation %d at position %d", id, answer.generation(), answer.position())
            .contains(Optional.ofNullable(found.get(id)));
      }
    }
  }
}
