package io.nut.core.cluster;

/**
 * The build that a generation's content goes back to. A compaction keeps the lineage of what it
 * compacts, so at any log position all generations of one lineage hold the same documents.
 *
 * @param build the number of that build
 * @param logPosition the last position that the build's input superseded
 */
public record Lineage(long build, long logPosition) {}
