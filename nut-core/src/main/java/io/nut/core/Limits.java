package io.nut.core;

/** The sizes past which Nut refuses input. The manual lists them in docs/search.md. */
public final class Limits {
  /** Below HBase's default cap of 10 MB a cell. */
  public static final int DOCUMENT_BYTES = 8 << 20;

  /** Of one text field, whose word positions Lucene counts in an int. */
  public static final int TEXT_VALUES = 1_000_000;

  public static final int ID_BYTES = 512;

  /** Lucene's cap on a term. */
  public static final int KEYWORD_BYTES = 32_766;

  /** Of a search's text, and of each filter in Lucene syntax. */
  public static final int QUERY_CHARACTERS = 4096;

  /** Words, values and ranges in one search, filters included. */
  public static final int QUERY_CLAUSES = 4096;

  public static final int QUERY_NESTING = 32;

  /**
   * Of a wildcard pattern, regular expression or fuzzy word, each of which becomes an automaton.
   */
  public static final int PATTERN_CHARACTERS = 256;

  public static final int BOOST = 1_000_000;

  public static final int PAGE_SIZE = 1000;

  /** Offset plus limit. Cursors go deeper. */
  public static final int PAGE_DEPTH = 10_000;

  public static final int SORT_KEYS = 8;
  public static final int FACETS = 32;
  public static final int FACET_SIZE = 10_000;

  /** Totals are counted this far unless the search asks for an exact count. */
  public static final int EXACT_TOTAL = 1000;

  public static final int SHARDS_PER_LEVEL = 4096;

  private Limits() {}
}
