package io.nut.index.report;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Takes each subject's whole tally once, and keeps only those that a report would show. */
final class Standings {
  record Entry(Subject subject, Tally tally) {}

  private final List<Entry> usage = new ArrayList<>();
  private final List<Entry> damage = new ArrayList<>();
  private final Leaders top;
  private final Leaders slowest;
  private final Leaders zeroHit;

  Standings(int queries) {
    top = new Leaders(queries, tally -> tally.calls);
    slowest = new Leaders(queries, tally -> tally.maxMicros);
    zeroHit = new Leaders(queries, tally -> tally.zeroHits);
  }

  /** It may keep the tally, which the caller must not use again. */
  void add(Subject subject, Tally tally) {
    Entry entry = new Entry(subject, tally);
    switch (subject.kind()) {
      case USAGE -> usage.add(entry);
      case DAMAGE -> damage.add(entry);
      case QUERY -> List.of(top, slowest, zeroHit).forEach(leaders -> leaders.offer(entry));
    }
  }

  List<Entry> kept() {
    return Stream.of(usage, damage, top.entries, slowest.entries, zeroHit.entries)
        .flatMap(entries -> entries.stream())
        .distinct()
        .toList();
  }

  Report toReport() {
    Tally all = Tally.sum(usage.stream().map(Entry::tally).toList());
    return new Report(
        all.calls,
        all.calls == 0 ? null : Instant.ofEpochMilli(all.firstMillis),
        all.calls == 0 ? null : Instant.ofEpochMilli(all.lastMillis),
        byName(usage).map(Standings::toUsage).toList(),
        top.toQueries(),
        slowest.toQueries(),
        zeroHit.toQueries(),
        byName(damage).map(entry -> entry.subject().toDamage()).toList());
  }

  private static Stream<Entry> byName(List<Entry> entries) {
    return entries.stream().sorted(Comparator.comparing(Entry::subject, Subject.BY_NAME));
  }

  private static Report.Usage toUsage(Entry entry) {
    Tally tally = entry.tally();
    return new Report.Usage(
        entry.subject().owner(),
        entry.subject().name(),
        tally.calls,
        tally.errors,
        tally.bytes,
        tally.meanMicros(),
        tally.maxMicros);
  }

  /** The queries with the highest of one figure. Ties go by name, whatever the order of arrival. */
  private static final class Leaders {
    final TreeSet<Entry> entries;
    private final int size;
    private final ToLongFunction<Tally> figure;

    Leaders(int size, ToLongFunction<Tally> figure) {
      this.size = size;
      this.figure = figure;
      this.entries =
          new TreeSet<>(
              Comparator.<Entry>comparingLong(entry -> -figure.applyAsLong(entry.tally()))
                  .thenComparing(Entry::subject, Subject.BY_NAME));
    }

    void offer(Entry entry) {
      if (figure.applyAsLong(entry.tally()) > 0 && entries.add(entry) && entries.size() > size) {
        entries.removeLast();
      }
    }

    List<Report.Query> toQueries() {
      return entries.stream()
          .map(entry ->
              new Report.Query(
                  entry.subject().owner(),
                  entry.subject().name(),
                  entry.tally().calls,
                  entry.tally().zeroHits,
                  entry.tally().meanMicros(),
                  entry.tally().maxMicros))
          .toList();
    }
  }
}
