package io.nut.index;

/**
 * A published build.
 *
 * @param replaced how many rows gave way to a later one with the same id
 */
public record BuildReport(
    String index,
    long generation,
    long documents,
    long replaced,
    int shards,
    int levels,
    double seconds) {}
