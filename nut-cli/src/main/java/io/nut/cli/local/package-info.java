/**
 * The local cluster: the real parts, small, each a process on loopback with its data under one
 * folder. Commands, drills, tests and benchmarks all start it the same way.
 */
@NullMarked
package io.nut.cli.local;

import org.jspecify.annotations.NullMarked;
