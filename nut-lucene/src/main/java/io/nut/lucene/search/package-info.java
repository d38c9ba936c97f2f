/**
 * Searches a server's shards as if they were part of one index. Three things make that exact:
 * scores use the generation's statistics, fuzzy words expand in its dictionary, and ties go by id.
 * {@link io.nut.lucene.search.GenerationSearcher} is the way in.
 */
@NullMarked
package io.nut.lucene.search;

import org.jspecify.annotations.NullMarked;
