/**
 * What a client asks a server, what comes back, and the one order in which both merge hits. An
 * answer is a pure function of the generation, the log position and the request.
 */
@NullMarked
package io.nut.core.search;

import org.jspecify.annotations.NullMarked;
