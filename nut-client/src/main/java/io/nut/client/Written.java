package io.nut.client;

/**
 * A write that is on disk, and in every later answer of this client.
 *
 * @param position its place in the index's log, which {@link Search#minPosition} takes
 */
public record Written(String id, long position) {}
