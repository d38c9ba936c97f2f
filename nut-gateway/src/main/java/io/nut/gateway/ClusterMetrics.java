package io.nut.gateway;

import static java.util.stream.Collectors.toMap;

import io.micrometer.core.instrument.Gauge;
import io.nut.client.ClusterStatus;
import io.nut.client.ClusterStatus.GroupStatus;
import io.nut.client.ClusterStatus.IndexStatus;
import io.nut.core.Futures;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What a gateway knows of the cluster, as gauges. Only the scraping thread touches it. */
final class ClusterMetrics {
  private ClusterStatus status =
      new ClusterStatus(
          ClusterStatus.Health.UNAVAILABLE, false, List.of(), List.of(), List.of(), List.of());

  void bind(Metrics metrics, Endpoints endpoints) {
    metrics.beforeScrape(() -> status = Futures.await(endpoints.nearStatus()));
    Gauge.builder(
            "nut.cluster.health",
            () ->
                switch (status.health()) {
                  case HEALTHY -> 0;
                  case DEGRADED -> 1;
                  case UNAVAILABLE -> 2;
                })
        .register(metrics.registry());
    Gauge.builder("nut.ready", () -> status.health() == ClusterStatus.Health.UNAVAILABLE ? 0 : 1)
        .register(metrics.registry());
    metrics.gauges(
        "nut.cluster.vacant.slots",
        "group",
        () ->
            byGroup(group -> group.slots().stream().filter(slot -> slot.runner() == null).count()));
    metrics.gauges(
        "nut.cluster.missing.spares",
        "group",
        () -> byGroup(group -> Math.max(0, group.expectedSpares() - group.spares())));
    metrics.gauges("nut.index.copies", "index", () -> byIndex(IndexStatus::copies));
    metrics.gauges("nut.index.generation", "index", () -> byIndex(IndexStatus::generation));
    metrics.gauges(
        "nut.index.built.timestamp.seconds",
        "index",
        () -> byIndex(index -> index.built().getEpochSecond()));
  }

  private Map<String, Number> byGroup(Function<GroupStatus, Number> value) {
    return status.groups().stream().collect(toMap(GroupStatus::name, value));
  }

  private Map<String, Number> byIndex(Function<IndexStatus, Number> value) {
    return status.indexes().stream().collect(toMap(IndexStatus::name, value));
  }
}
