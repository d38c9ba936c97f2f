package io.nut.client.internal;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import io.nut.client.Facet;
import io.nut.client.FacetCount;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.document.Numbers;
import io.nut.core.document.Value;
import io.nut.core.query.FieldQueries;
import io.nut.core.query.Query;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Format;
import io.nut.core.schema.Schema;
import io.nut.core.search.Counts;
import io.nut.core.search.FacetRequest;
import io.nut.core.search.Grouping;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One facet, checked against a schema: what to ask servers for, and how to read their counts. */
record FacetPlan(String name, FieldType type, FacetRequest request, int size) {
  private static final int MAX_DECIMALS = 9;

  static List<FacetPlan> of(SearchSpec search, Schema schema, List<Query> filters) {
    List<FacetPlan> plans = new ArrayList<>();
    for (Facet facet : ImmutableSet.copyOf(search.facets)) {
      try {
        FacetPlan plan = of(facet, search.facetSize, schema, filters);
        if (plans.stream()
            .anyMatch(other -> other.name.equals(plan.name) && other.isStats() == plan.isStats())) {
          throw NutException.invalidRequest(
              "two facets are named %s; give one another name with as="
                  .formatted(Messages.quote(plan.name)));
        }
        plans.add(plan);
      } catch (NutException e) {
        throw NutException.invalidRequest(e.getMessage()).at("facet");
      }
    }
    return plans;
  }

  private static FacetPlan of(Facet facet, int usualSize, Schema schema, List<Query> filters) {
    String field = schema.resolveWhole(facet.field());
    FieldType type = schema.type(field);
    if (field.equals(Schema.ID_FIELD)) {
      throw NutException.invalidRequest("each id occurs once, so ids are not counted");
    }
    if (type == FieldType.TEXT) {
      throw NutException.invalidRequest(
          Messages.quote(facet.field())
              + " is a text field, split into words; give it 'keyword: true' in the schema and rebuild");
    }
    if (facet.kind() != Facet.Kind.VALUES && (!type.isNumeric() || type == FieldType.BOOLEAN)) {
      throw NutException.invalidRequest(
          "ranges, histograms and stats are for numbers and dates, and %s is a %s field"
              .formatted(Messages.quote(facet.field()), type.label()));
    }
    Grouping grouping =
        switch (facet.kind()) {
          case VALUES -> new Grouping.Values();
          case STATS -> new Grouping.Extremes();
          case RANGES -> ranges(facet, schema);
          case HISTOGRAM -> steps(FilterQueries.spell(facet.arguments().get(0)), type);
        };
    List<Integer> ignored =
        !facet.ignoresOwnFilters()
            ? List.of()
            : IntStream.range(0, filters.size())
                .filter(place -> filters.get(place).fieldsUsed().equals(Set.of(field)))
                .boxed()
                .toList();
    return new FacetPlan(
        facet.name(),
        type,
        new FacetRequest(field, grouping, ignored),
        facet.size() > 0 ? facet.size() : usualSize);
  }

  private static Grouping ranges(Facet facet, Schema schema) {
    FieldQueries field = FieldQueries.forFilter(schema, facet.field());
    List<Long> edges =
        facet.arguments().stream()
            .map(edge -> field.lowestFrom(FilterQueries.spell(edge)))
            .toList();
    if (edges.isEmpty() || !Comparators.isInStrictOrder(edges, Comparator.naturalOrder())) {
      throw NutException.invalidRequest("the edges of ranges must rise, as in ranges=10,50,100");
    }
    return new Grouping.Ranges(edges);
  }

  private static Grouping steps(String interval, FieldType type) {
    if (type == FieldType.DATE) {
      return Messages.choose(
          "interval",
          interval.replaceFirst("(?i)s$", ""),
          List.of(Grouping.Calendar.values()),
          Grouping.Calendar::label);
    }
    BigDecimal width = Numbers.parseDecimal(interval, Format.AUTO).stripTrailingZeros();
    int decimals = Math.max(0, width.scale());
    if (width.signum() <= 0 || decimals > (type == FieldType.DOUBLE ? MAX_DECIMALS : 0)) {
      throw NutException.invalidRequest(
          "the interval must be above 0, and %s"
              .formatted(
                  type == FieldType.DOUBLE ? "have up to 9 decimals" : "whole in a long field"));
    }
    return new Grouping.Steps(
        Numbers.toLong(width.movePointRight(decimals)), LongMath.pow(10, decimals));
  }

  boolean isStats() {
    return request.grouping() instanceof Grouping.Extremes;
  }

  /** Keeps only what the answer shows. */
  Counts cut(Counts all) {
    if (request.grouping() instanceof Grouping.Values) {
      return all.commonest(size);
    }
    if (all.size() > Limits.FACET_SIZE) {
      throw NutException.invalidRequest(
          "facet: %s has over %,d steps; choose a longer interval"
              .formatted(Messages.quote(name), Limits.FACET_SIZE));
    }
    return all;
  }

  List<FacetCount> toCounts(Counts counts) {
    List<Counts.Entry> entries = counts.entries(type.isNumeric());
    if (request.grouping() instanceof Grouping.Ranges ranges) {
      Map<Value, Counts.Entry> byRange = Maps.uniqueIndex(entries, Counts.Entry::key);
      return IntStream.rangeClosed(0, ranges.edges().size())
          .mapToObj(range ->
              new FacetCount(
                  new Facet.Range(edge(ranges, range - 1), edge(ranges, range)),
                  Optional.ofNullable(byRange.get(new Value.Numeric(range)))
                      .map(Counts.Entry::count)
                      .orElse(0L)))
          .toList();
    }
    if (request.grouping() instanceof Grouping.Values) {
      entries.sort(Comparator.comparingLong(entry -> -entry.count()));
    }
    return entries.stream()
        .map(entry -> new FacetCount(firstValueOf(entry.key()), entry.count()))
        .toList();
  }

  /** Each server has sent its own two extremes. */
  Facet.Stats toStats(Counts counts) {
    List<Counts.Entry> ends = counts.entries(true);
    return ends.isEmpty()
        ? new Facet.Stats(null, null, 0)
        : new Facet.Stats(
            ends.get(0).key().toJava(type),
            Iterables.getLast(ends).key().toJava(type),
            ends.stream().mapToLong(Counts.Entry::count).sum());
  }

  private Object firstValueOf(Value key) {
    if (!(request.grouping() instanceof Grouping.Steps steps)) {
      return key.toJava(type);
    }
    long step = ((Value.Numeric) key).bits();
    return type == FieldType.DOUBLE
        ? (Object) steps.startOf(step)
        : (Object) LongMath.saturatedMultiply(step, steps.numerator());
  }

  private @Nullable Object edge(Grouping.Ranges ranges, int place) {
    return place < 0 || place == ranges.edges().size()
        ? null
        : new Value.Numeric(ranges.edges().get(place)).toJava(type);
  }
}
