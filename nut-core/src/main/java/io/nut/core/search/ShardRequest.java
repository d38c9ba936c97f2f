package io.nut.core.search;

import io.nut.core.cluster.GenerationId;
import java.util.List;

/**
 * Asks one server for something of some of its shards.
 *
 * @param position the log position to answer as of
 * @param timeoutMillis how long the client will still wait
 */
public record ShardRequest(
    GenerationId generation, long position, List<Integer> shards, Task task, int timeoutMillis) {}
