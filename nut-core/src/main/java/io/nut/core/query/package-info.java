/**
 * Queries as values. A client parses text and filters into a {@link io.nut.core.query.Query} and
 * checks it against the schema, so a mistake is reported before any server hears of it; servers
 * only analyze the words and run it.
 */
@NullMarked
package io.nut.core.query;

import org.jspecify.annotations.NullMarked;
