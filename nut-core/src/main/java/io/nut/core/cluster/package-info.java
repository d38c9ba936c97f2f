/**
 * What ZooKeeper holds: which generation of each index is current, and which server has which
 * shards. {@link io.nut.core.cluster.Layout} names the nodes, and the records here are their JSON.
 */
@NullMarked
package io.nut.core.cluster;

import org.jspecify.annotations.NullMarked;
