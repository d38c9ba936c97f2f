/**
 * Builds and publishes generations. {@link io.nut.index.IndexBuild} runs the steps: read the input,
 * settle the schema, run the MapReduce job, load HBase, wait for the servers, and flip the pointer.
 */
@NullMarked
package io.nut.index;

import org.jspecify.annotations.NullMarked;
