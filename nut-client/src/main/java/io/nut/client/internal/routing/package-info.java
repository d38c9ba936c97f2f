/**
 * Gets a shard's answer from whichever copy can give it. Every copy gives the same answer, so a
 * request can be retried or raced anywhere, and no search waits for ZooKeeper to notice a failure.
 */
@NullMarked
package io.nut.client.internal.routing;

import org.jspecify.annotations.NullMarked;
