/**
 * Failover drills: real processes under steady load, with every answer checked. A {@link
 * io.nut.cli.drill.Scenario} breaks things on a {@link io.nut.cli.drill.Stage}.
 */
@NullMarked
package io.nut.cli.drill;

import org.jspecify.annotations.NullMarked;
