/**
 * What an index knows about its documents: which fields make the id, which are searched and as what
 * type, and how documents fall into priority levels. A schema belongs to one generation.
 */
@NullMarked
package io.nut.core.schema;

import org.jspecify.annotations.NullMarked;
