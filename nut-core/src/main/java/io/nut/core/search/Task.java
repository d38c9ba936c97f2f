package io.nut.core.search;

import io.nut.core.query.Query;
import java.util.List;

/** What a client can ask of a server's shards. */
public sealed interface Task permits Selection, Task.Highlighting, Task.Explaining, Task.WordCount {
  /**
   * Marks a query's words in texts. It needs only the generation, so any one shard will do. The
   * {@link Answer.Texts} has each passage's fragments, as HTML.
   *
   * @param fragmentSize about how many characters a fragment has; 0 for whole values
   */
  record Highlighting(Query query, List<Passage> passages, int fragmentSize, int fragments)
      implements Task {}

  /** One hit's values of one text field. */
  record Passage(String field, List<String> values) {}

  /**
   * The {@link Answer.Texts} has, for each id, how its score is made up; or nothing if it is
   * elsewhere.
   */
  record Explaining(Query query, List<String> ids) implements Task {}

  /**
   * Counts how many of a query's matches have each word that a typed one might stand for. The
   * {@link Findings} has four lists of counts: of the word itself or its completions, of the words
   * one and two edits from it, and of the first kind where they directly follow {@code previous}.
   *
   * @param completions how many of the commonest words that start with it are counted
   * @param corrections whether words that are close to it are counted
   */
  record WordCount(
      Query query,
      List<Query> filters,
      List<String> fields,
      String previous,
      String word,
      int completions,
      boolean corrections)
      implements Task {
    public static final int LISTS = 4;
    public static final int FOLLOWING = 3;
  }
}
