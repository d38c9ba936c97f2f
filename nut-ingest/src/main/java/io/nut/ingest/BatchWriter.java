package io.nut.ingest;

import static java.util.Objects.requireNonNull;

import io.nut.core.NutException;
import io.nut.ingest.RecordWriter.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts each record of a batch in the index or the dead-letter topic, and keeps count. */
final class BatchWriter {
  private static final Logger LOG = LoggerFactory.getLogger(Ingest.class);

  private final RecordWriter writer;
  private final @Nullable DeadLetters deadLetters;
  private Ingest.Totals totals = new Ingest.Totals(0, 0, 0);

  BatchWriter(RecordWriter writer, @Nullable DeadLetters deadLetters) {
    this.writer = writer;
    this.deadLetters = deadLetters;
  }

  Ingest.Totals totals() {
    return totals;
  }

  /**
   * Before it throws, it tells {@code rewind} where each unfinished partition has to go on. All
   * that follows a failed write is done again, even if it was stored, so that each key's last
   * record wins.
   */
  void write(ConsumerRecords<byte[], byte[]> batch, ObjLongConsumer<TopicPartition> rewind) {
    Map<TopicPartition, Long> unfinished = new HashMap<>();
    batch.partitions().forEach(each -> unfinished.put(each, batch.records(each).get(0).offset()));
    try {
      List<Outcome> outcomes = writer.write(batch);
      List<Outcome> done = outcomes.stream().takeWhile(this::isSettled).toList();
      List<Outcome> rest = outcomes.subList(done.size(), outcomes.size());
      setAside(done.stream().filter(Outcome::isBad).toList());
      count(done);
      unfinished.clear();
      rest.forEach(outcome ->
          unfinished.putIfAbsent(
              new TopicPartition(outcome.record().topic(), outcome.record().partition()),
              outcome.record().offset()));
      if (!rest.isEmpty()) {
        throw explain(rest.getFirst());
      }
    } finally {
      unfinished.forEach(rewind::accept);
    }
  }

  private boolean isSettled(Outcome outcome) {
    return outcome.failure() == null || (outcome.isBad() && deadLetters != null);
  }

  private void setAside(List<Outcome> bad) {
    if (!bad.isEmpty()) {
      requireNonNull(deadLetters).send(bad);
      LOG.warn(
          "Sent {} to the dead-letter topic, starting with {}: {}",
          bad.size(),
          bad.getFirst().place(),
          requireNonNull(bad.getFirst().failure()).getMessage());
    }
  }

  private void count(List<Outcome> done) {
    long bad = done.stream().filter(Outcome::isBad).count();
    long deleted =
        done.stream().filter(each -> !each.isBad() && each.record().value() == null).count();
    totals =
        new Ingest.Totals(
            totals.puts() + done.size() - bad - deleted,
            totals.deletes() + deleted,
            totals.deadLetters() + bad);
  }

  private static NutException explain(Outcome stopper) {
    NutException failure = requireNonNull(stopper.failure());
    return stopper.isBad()
        ? NutException.invalidInput(
            "%s: %s. To set such records aside and go on, give --dead-letters TOPIC"
                .formatted(stopper.place(), failure.getMessage()))
        : failure;
  }
}
