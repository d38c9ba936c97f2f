package io.nut.client;

/**
 * A document that matched.
 *
 * @param score its BM25 score; NaN if the search was sorted without {@link Sort#score}
 */
public record Hit<T>(String id, float score, T doc) {}
