package io.nut.core.cluster;

import java.util.List;
import java.util.Map;

/**
 * Where the rest of the cluster is. Servers write it, so a client needs only ZooKeeper's address.
 *
 * @param repository the URI of the folder that holds generations
 * @param hbase HBase client properties
 * @param memcached addresses as host:port; with none, pages are cached in process
 */
public record ClusterSettings(
    String repository, Map<String, String> hbase, List<String> memcached) {}
