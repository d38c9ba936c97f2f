/**
 * The MapReduce job. Mappers check rows and key them by hash bucket and id. Each reducer gets one
 * bucket in id order and writes its shards, its part of the dictionary and its HFile. Tasks write
 * only through the output committer, so retries and speculation are safe.
 */
@NullMarked
package io.nut.index.job;

import org.jspecify.annotations.NullMarked;
