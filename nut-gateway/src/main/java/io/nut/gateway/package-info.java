/** The HTTP API. It is a plain user of the client library, and keeps no state of its own. */
@NullMarked
package io.nut.gateway;

import org.jspecify.annotations.NullMarked;
