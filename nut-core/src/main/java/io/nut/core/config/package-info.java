/** The configuration file of servers, gateways and builds. conf/nut.yaml explains every key. */
@NullMarked
package io.nut.core.config;

import org.jspecify.annotations.NullMarked;
