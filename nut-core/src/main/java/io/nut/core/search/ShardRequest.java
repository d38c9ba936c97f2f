package io.nut.core.search;

import io.nut.core.cluster.GenerationId;
import java.util.List;

/**
 * Asks one server to search some of its shards.
 *
 * @param position the log position to answer as of
 * @param timeoutMillis how long the client will still wait
 */
public record ShardRequest(
    GenerationId generation,
    long position,
    List<Integer> shards,
    Selection selection,
    int timeoutMillis) {}
