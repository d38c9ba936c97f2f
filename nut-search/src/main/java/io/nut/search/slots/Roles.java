package io.nut.search.slots;

import java.util.List;
import java.util.NavigableSet;
import java.util.Set;

/**
 * Who does what in a group.
 *
 * @param locked the slots that have a runner
 * @param warm those of them whose runner has loaded them
 * @param spares the instances with no slot, in order
 */
public record Roles(NavigableSet<Integer> locked, Set<Integer> warm, List<String> spares) {}
