/**
 * Backups. One holds an index's schema, its built documents and the log's rows on top of them, and
 * no Lucene or HBase file, so it does not depend on those formats. A restore is a build from it.
 */
@NullMarked
package io.nut.index.backup;

import org.jspecify.annotations.NullMarked;
