package io.nut.core.search;

import com.google.common.collect.Comparators;
import io.nut.core.Limits;
import io.nut.core.NutException;
import io.nut.core.document.Value;
import io.nut.core.query.Query;
import io.nut.core.query.WeightedField;
import io.nut.core.schema.FieldType;
import io.nut.core.schema.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a task that the client library would not have made. A server runs it on all that it is
 * sent, so that a damaged request is the sender's error and never looks like a damaged shard.
 */
public final class TaskCheck {
  private static final int MAX_EDITS = 2;

  private final Schema schema;

  public TaskCheck(Schema schema) {
    this.schema = schema;
  }

  public void check(ShardRequest request) {
    require(Comparators.isInStrictOrder(request.shards(), Comparator.naturalOrder()), "shards");
    Task task = request.task();
    if (task instanceof Selection selection) {
      check(selection);
    } else if (task instanceof Task.Highlighting highlighting) {
      check(highlighting.query());
      highlighting.passages().forEach(passage -> requireText(passage.field()));
    } else if (task instanceof Task.Explaining explaining) {
      check(explaining.query());
      require(explaining.ids().size() <= Limits.PAGE_SIZE, "ids");
    } else if (task instanceof Task.WordCount count) {
      check(count.query());
      count.filters().forEach(this::check);
      count.fields().forEach(this::requireText);
      require(
          count.word().length() <= Limits.QUERY_CHARACTERS
              && count.completions() <= Limits.PAGE_SIZE,
          "word");
    }
  }

  /** Whether a cursor's values are of the kinds that a sort has. */
  public boolean fits(Match last, List<SortKey> sort) {
    return last.keys().size() == sort.size()
        && IntStream.range(0, sort.size()).allMatch(i -> fits(last.keys().get(i), sort.get(i)));
  }

  private boolean fits(@Nullable Value value, SortKey key) {
    return key.isScore()
        ? value instanceof Value.Numeric && Match.scoreOf(value) >= 0
        : value == null || fits(value, key.field());
  }

  private boolean fits(Value value, String field) {
    return value instanceof Value.Numeric == schema.type(field).isNumeric();
  }

  private void check(Selection selection) {
    check(selection.query());
    selection.filters().forEach(this::check);
    List<SortKey> sort = selection.sort();
    require(
        !sort.isEmpty()
            && sort.size() <= Limits.SORT_KEYS
            && sort.stream()
                .allMatch(key -> key.isScore() || schema.type(key.field()) != FieldType.TEXT),
        "sort");
    require(selection.after() == null || fits(selection.after(), sort), "cursor");
    require(
        selection.facets().size() <= Limits.FACETS
            && selection.facets().stream().allMatch(this::fits),
        "facet");
  }

  private boolean fits(FacetRequest facet) {
    FieldType type = schema.type(facet.field());
    Grouping grouping = facet.grouping();
    if (grouping instanceof Grouping.Values) {
      return type != FieldType.TEXT && !facet.field().equals(Schema.ID_FIELD);
    }
    if (grouping instanceof Grouping.Steps steps) {
      return type.isNumeric() && steps.numerator() > 0 && steps.denominator() > 0;
    }
    return grouping instanceof Grouping.Calendar ? type == FieldType.DATE : type.isNumeric();
  }

  private void check(Query query) {
    if (query instanceof Query.Words words) {
      require(words.text().length() <= Limits.QUERY_CHARACTERS, "text");
      for (WeightedField field : words.fields()) {
        requireText(field.name());
        requireBoost(field.boost());
      }
    } else if (query instanceof Query.Phrase phrase) {
      requireText(phrase.field());
    } else if (query instanceof Query.OneOf oneOf) {
      require(
          schema.type(oneOf.field()) != FieldType.TEXT
              && oneOf.values().stream().allMatch(value -> fits(value, oneOf.field())),
          "value");
    } else if (query instanceof Query.NumericRange range) {
      require(schema.type(range.field()).isNumeric(), "range");
    } else if (query instanceof Query.Boost boost) {
      requireBoost(boost.factor());
    } else if (query instanceof Query.ByField byField) {
      require(
          schema.type(byField.field()).isNumeric()
              && byField.weight() >= 0
              && byField.weight() <= Limits.FIELD_BOOST,
          "boost");
    } else if (query instanceof Query.Fuzzy fuzzy) {
      require(fuzzy.edits() <= MAX_EDITS, "distance");
    }
    if (query instanceof Query.Pattern pattern) {
      require(
          !schema.type(pattern.field()).isNumeric()
              && pattern.length() <= Limits.PATTERN_CHARACTERS,
          "pattern");
    } else if (query instanceof Query.Exists exists) {
      var unused = schema.type(exists.field());
    }
    query.children().forEach(this::check);
  }

  private void requireText(String field) {
    require(schema.type(field) == FieldType.TEXT, "field");
  }

  private static void requireBoost(float boost) {
    require(Float.compare(boost, 0) >= 0 && boost <= Limits.BOOST, "boost");
  }

  private static void require(boolean holds, String part) {
    if (!holds) {
      throw NutException.invalidRequest(
          "malformed message: its " + part + " does not fit the index");
    }
  }
}
