/**
 * Which slot a server runs and which others it keeps loaded. There is no leader: every server
 * applies the same rules to the same list of roles, and a slot's lock settles races. A wrong
 * decision wastes some loading and can never cause a wrong answer.
 */
@NullMarked
package io.nut.search.slots;

import org.jspecify.annotations.NullMarked;
