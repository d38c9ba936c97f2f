/**
 * Copies a Kafka topic into an index, through the public client.
 *
 * <p>One rule prevents loss: between batches, every record before the consumer's position is in the
 * index or the dead-letter topic. A batch that fails moves the position back, so any commit is safe
 * and nothing is held across a rebalance. Start reading at {@link io.nut.ingest.Ingest}.
 */
@NullMarked
package io.nut.ingest;

import org.jspecify.annotations.NullMarked;
