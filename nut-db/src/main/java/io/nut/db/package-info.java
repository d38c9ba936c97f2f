/**
 * Where a generation is stored: its documents in an HBase table, and its shards in the repository,
 * a folder on a Hadoop file system. Both are written once by a build and never changed.
 */
@NullMarked
package io.nut.db;

import org.jspecify.annotations.NullMarked;
