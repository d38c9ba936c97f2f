package io.nut.core;

/** The sizes past which Nut refuses input. The manual lists them in docs/search.md. */
public final class Limits {
  /** Below HBase's default cap of 10 MB a cell. */
  public static final int DOCUMENT_BYTES = 8 << 20;

  /**
   * Strings, numbers, lists and objects in one document, each of which takes far more heap than
   * text.
   */
  public static final int DOCUMENT_VALUES = 200_000;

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

  /** The weight of a boost by a field, which is an exponent. */
  public static final int FIELD_BOOST = 10;

  /** A schema is kept in ZooKeeper, once for each generation. */
  public static final int SYNONYM_CHARACTERS = 50_000;

  public static final int PAGE_SIZE = 1000;

  /** Offset plus limit. Cursors go deeper. */
  public static final int PAGE_DEPTH = 10_000;

  public static final int SORT_KEYS = 8;
  public static final int FACETS = 32;
  public static final int FACET_SIZE = 10_000;

  /** Of all the values that one server counts for one search. */
  public static final int FACET_BYTES = 32 << 20;

  /** Of each hit's field, only this much is looked at for highlights. */
  public static final int HIGHLIGHTED_CHARACTERS = 100_000;

  public static final int SUGGESTIONS = 100;

  /** Totals are counted this far unless the search asks for an exact count. */
  public static final int EXACT_TOTAL = 1000;

  public static final int SHARDS_PER_LEVEL = 4096;

  private Limits() {}
}
