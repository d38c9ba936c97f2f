package io.nut.core.wire;

import com.google.common.base.Preconditions;
import io.nut.core.Limits;
import io.nut.core.query.Query;
import io.nut.core.query.WeightedField;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The binary form of queries: a tag, then the parts. Tags are never reused. */
public final class QueryCodec {
  private static final int ALL = 0;
  private static final int WORDS = 1;
  private static final int PHRASE = 2;
  private static final int ONE_OF = 3;
  private static final int WILDCARD = 4;
  private static final int PREFIX = 5;
  private static final int REGEX = 6;
  private static final int FUZZY = 7;
  private static final int NUMERIC_RANGE = 8;
  private static final int TEXT_RANGE = 9;
  private static final int EXISTS = 10;
  private static final int BOOL = 11;
  private static final int BOOST = 12;
  private static final int BY_FIELD = 13;

  /** By their bits, from the lowest. */
  private static final List<Query.Mode> MODES =
      List.of(Query.Mode.ALL_WORDS, Query.Mode.TYPOS, Query.Mode.PREFIX, Query.Mode.PROXIMITY);

  /** A bracket makes at most four nodes, and a filter in Lucene syntax can lie in nested ones. */
  private static final int MAX_DEPTH = 6 * Limits.QUERY_NESTING;

  private QueryCodec() {}

  public static void write(WireOutput out, Query query) {
    if (query instanceof Query.Words words) {
      out.unsigned(WORDS)
          .list(words.fields(), (o, field) -> o.string(field.name()).fraction(field.boost()))
          .string(words.text())
          .unsigned(bitsOf(words.modes()));
    } else if (query instanceof Query.Bool bool) {
      out.unsigned(BOOL)
          .list(bool.must(), QueryCodec::write)
          .list(bool.should(), QueryCodec::write)
          .list(bool.mustNot(), QueryCodec::write);
    } else if (query instanceof Query.Phrase phrase) {
      out.unsigned(PHRASE).string(phrase.field()).string(phrase.text()).unsigned(phrase.slop());
    } else if (query instanceof Query.OneOf oneOf) {
      out.unsigned(ONE_OF).string(oneOf.field()).list(oneOf.values(), WireOutput::value);
    } else if (query instanceof Query.Wildcard wildcard) {
      out.unsigned(WILDCARD).string(wildcard.field()).string(wildcard.pattern());
    } else if (query instanceof Query.Prefix prefix) {
      out.unsigned(PREFIX).string(prefix.field()).string(prefix.prefix());
    } else if (query instanceof Query.Regex regex) {
      out.unsigned(REGEX).string(regex.field()).string(regex.pattern());
    } else if (query instanceof Query.Fuzzy fuzzy) {
      out.unsigned(FUZZY).string(fuzzy.field()).string(fuzzy.word()).unsigned(fuzzy.edits());
    } else if (query instanceof Query.NumericRange range) {
      out.unsigned(NUMERIC_RANGE).string(range.field()).signed(range.min()).signed(range.max());
    } else if (query instanceof Query.TextRange range) {
      out.unsigned(TEXT_RANGE)
          .string(range.field())
          .optional(range.lower(), QueryCodec::writeBound)
          .optional(range.upper(), QueryCodec::writeBound);
    } else if (query instanceof Query.Exists exists) {
      out.unsigned(EXISTS).string(exists.field());
    } else if (query instanceof Query.Boost boost) {
      write(out.unsigned(BOOST), boost.query());
      out.fraction(boost.factor());
    } else if (query instanceof Query.ByField byField) {
      write(out.unsigned(BY_FIELD), byField.query());
      out.string(byField.field()).fraction(byField.weight());
    } else {
      Preconditions.checkArgument(query instanceof Query.All, "no tag for %s", query);
      out.unsigned(ALL);
    }
  }

  public static Query read(WireInput in) {
    return read(in, 0);
  }

  private static Query read(WireInput in, int depth) {
    if (depth > MAX_DEPTH) {
      throw WireInput.malformed("the query is nested too deeply");
    }
    Function<WireInput, Query> child = i -> read(i, depth + 1);
    int tag = in.natural();
    return switch (tag) {
      case ALL -> Query.ALL;
      case WORDS ->
          new Query.Words(
              in.list(i -> new WeightedField(i.string(), i.fraction())),
              in.string(),
              modesOf(in.natural()));
      case PHRASE -> new Query.Phrase(in.string(), in.string(), in.natural());
      case ONE_OF -> new Query.OneOf(in.string(), in.list(WireInput::value));
      case WILDCARD -> new Query.Wildcard(in.string(), in.string());
      case PREFIX -> new Query.Prefix(in.string(), in.string());
      case REGEX -> new Query.Regex(in.string(), in.string());
      case FUZZY -> new Query.Fuzzy(in.string(), in.string(), in.natural());
      case NUMERIC_RANGE -> new Query.NumericRange(in.string(), in.signed(), in.signed());
      case TEXT_RANGE ->
          new Query.TextRange(
              in.string(), in.optional(QueryCodec::readBound), in.optional(QueryCodec::readBound));
      case EXISTS -> new Query.Exists(in.string());
      case BOOL -> new Query.Bool(in.list(child), in.list(child), in.list(child));
      case BOOST -> new Query.Boost(child.apply(in), in.fraction());
      case BY_FIELD -> new Query.ByField(child.apply(in), in.string(), in.fraction());
      default -> throw WireInput.malformed("unknown kind of query " + tag);
    };
  }

  private static void writeBound(WireOutput out, Query.Bound bound) {
    out.string(bound.text()).flag(bound.inclusive());
  }

  private static Query.Bound readBound(WireInput in) {
    return new Query.Bound(in.string(), in.flag());
  }

  private static int bitsOf(Set<Query.Mode> modes) {
    int bits = 0;
    for (Query.Mode mode : modes) {
      bits |= 1 << MODES.indexOf(mode);
    }
    return bits;
  }

  private static Set<Query.Mode> modesOf(int bits) {
    Set<Query.Mode> modes = EnumSet.noneOf(Query.Mode.class);
    for (int bit = 0; bit < MODES.size(); bit++) {
      if ((bits & 1 << bit) != 0) {
        modes.add(MODES.get(bit));
      }
    }
    return modes;
  }
}
