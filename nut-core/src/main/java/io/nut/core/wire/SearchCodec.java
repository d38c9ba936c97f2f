package io.nut.core.wire;

import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.cluster.GenerationId;
import io.nut.core.document.Value;
import io.nut.core.search.Counts;
import io.nut.core.search.FacetRequest;
import io.nut.core.search.Findings;
import io.nut.core.search.Grouping;
import io.nut.core.search.Match;
import io.nut.core.search.Selection;
import io.nut.core.search.SortKey;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The binary form of selections and findings, which cursors and cached pages share. */
public final class SearchCodec {
  private static final int VALUES = 0;
  private static final int EXTREMES = 1;
  private static final int RANGES = 2;
  private static final int STEPS = 3;
  private static final int CALENDAR = 4;

  private SearchCodec() {}

  public static void writeGeneration(WireOutput out, GenerationId generation) {
    out.signed(generation.index().getMostSignificantBits())
        .signed(generation.index().getLeastSignificantBits())
        .unsigned(generation.number());
  }

  public static GenerationId readGeneration(WireInput in) {
    return new GenerationId(new UUID(in.signed(), in.signed()), in.unsigned());
  }

  public static void writeSelection(WireOutput out, Selection selection) {
    writeOrder(out, selection);
    out.optional(selection.after(), SearchCodec::writeMatch)
        .unsigned(selection.hits())
        .unsigned(selection.countUpTo())
        .list(selection.facets(), SearchCodec::writeFacet);
  }

  /** Writes only what decides which documents match, and in what order. */
  public static void writeOrder(WireOutput out, Selection selection) {
    QueryCodec.write(out, selection.query());
    out.list(selection.filters(), QueryCodec::write)
        .list(selection.sort(), (o, key) -> o.string(key.field()).flag(key.descending()));
  }

  static Selection readSelection(WireInput in) {
    return new Selection(
        QueryCodec.read(in),
        in.list(QueryCodec::read),
        in.list(i -> new SortKey(i.string(), i.flag())),
        in.optional(SearchCodec::readMatch),
        in.upTo(Limits.PAGE_DEPTH + 1),
        in.natural(),
        in.list(i -> new FacetRequest(i.string(), readGrouping(i), i.list(WireInput::natural))));
  }

  public static void writeFindings(WireOutput out, Findings findings) {
    out.list(findings.matches(), SearchCodec::writeMatch)
        .unsigned(findings.count())
        .list(findings.facets(), (o, counts) -> o.bytes(counts.packed()));
  }

  public static Findings readFindings(WireInput in) {
    return new Findings(
        in.list(SearchCodec::readMatch), in.unsigned(), in.list(i -> new Counts(i.bytes())));
  }

  public static void writeMatch(WireOutput out, Match match) {
    out.string(match.id())
        .unsigned(match.position())
        .<@Nullable Value>list(match.keys(), WireOutput::value);
  }

  public static Match readMatch(WireInput in) {
    return new Match(
        in.string(), in.unsigned(), in.<@Nullable Value>list(WireInput::optionalValue));
  }

  private static void writeFacet(WireOutput out, FacetRequest facet) {
    out.string(facet.field());
    if (facet.grouping() instanceof Grouping.Ranges ranges) {
      out.unsigned(RANGES).list(ranges.edges(), WireOutput::signed);
    } else if (facet.grouping() instanceof Grouping.Steps steps) {
      out.unsigned(STEPS).unsigned(steps.numerator()).unsigned(steps.denominator());
    } else if (facet.grouping() instanceof Grouping.Calendar period) {
      out.unsigned(CALENDAR).string(period.label());
    } else {
      out.unsigned(facet.grouping() instanceof Grouping.Extremes ? EXTREMES : VALUES);
    }
    out.list(facet.ignoredFilters(), (o, place) -> o.unsigned(place));
  }

  private static Grouping readGrouping(WireInput in) {
    return switch (in.upTo(CALENDAR)) {
      case VALUES -> new Grouping.Values();
      case EXTREMES -> new Grouping.Extremes();
      case RANGES -> new Grouping.Ranges(in.list(WireInput::signed));
      case STEPS -> new Grouping.Steps(in.unsigned(), in.unsigned());
      default ->
          Messages.choose(
              "period", in.string(), List.of(Grouping.Calendar.values()), Grouping.Calendar::label);
    };
  }
}
