/**
 * The files of a generation. A shard is a Lucene index of one segment, in id order, with no stored
 * fields. The dictionary gives every term's document frequency over all shards. The manifest lists
 * them with their checksums, and is written last.
 */
@NullMarked
package io.nut.lucene.shard;

import org.jspecify.annotations.NullMarked;
