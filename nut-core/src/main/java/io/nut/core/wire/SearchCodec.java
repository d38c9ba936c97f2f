package io.nut.core.wire;

import io.nut.core.Limits;
import io.nut.core.cluster.GenerationId;
import io.nut.core.document.Value;
import io.nut.core.search.Findings;
import io.nut.core.search.Match;
import io.nut.core.search.Selection;
import io.nut.core.search.ShardRequest;
import io.nut.core.search.SortKey;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The binary form of requests and findings. */
public final class SearchCodec {
  private SearchCodec() {}

  public static void writeRequest(WireOutput out, ShardRequest request) {
    writeGeneration(out, request.generation());
    out.unsigned(request.position()).list(request.shards(), (o, shard) -> o.unsigned(shard));
    writeSelection(out, request.selection());
    out.unsigned(request.timeoutMillis());
  }

  public static ShardRequest readRequest(WireInput in) {
    return new ShardRequest(
        readGeneration(in),
        in.unsigned(),
        in.list(WireInput::natural),
        readSelection(in),
        in.natural());
  }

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
        .list(selection.facets(), WireOutput::string);
  }

  /** Writes only what decides which documents match, and in what order. */
  public static void writeOrder(WireOutput out, Selection selection) {
    QueryCodec.write(out, selection.query());
    out.list(selection.filters(), QueryCodec::write)
        .list(selection.sort(), (o, key) -> o.string(key.field()).flag(key.descending()));
  }

  private static Selection readSelection(WireInput in) {
    return new Selection(
        QueryCodec.read(in),
        in.list(QueryCodec::read),
        in.list(i -> new SortKey(i.string(), i.flag())),
        in.optional(SearchCodec::readMatch),
        in.upTo(Limits.PAGE_DEPTH + 1),
        in.natural(),
        in.list(WireInput::string));
  }

  public static void writeFindings(WireOutput out, Findings findings) {
    out.list(findings.matches(), SearchCodec::writeMatch)
        .unsigned(findings.count())
        .list(findings.facets(), SearchCodec::writeCounts);
  }

  public static Findings readFindings(WireInput in) {
    return new Findings(
        in.list(SearchCodec::readMatch), in.unsigned(), in.list(SearchCodec::readCounts));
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

  private static void writeCounts(WireOutput out, Map<Value, Long> counts) {
    out.list(counts.entrySet(), (o, count) -> o.value(count.getKey()).unsigned(count.getValue()));
  }

  /** Keeps the order in which the counts were written. */
  private static Map<Value, Long> readCounts(WireInput in) {
    Map<Value, Long> counts = new LinkedHashMap<>();
    for (int left = in.natural(); left > 0; left--) {
      counts.put(in.value(), in.unsigned());
    }
    return counts;
  }
}
