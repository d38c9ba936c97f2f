package io.nut.client;

/** How many documents match: {@code value} if {@code exact}, and otherwise more than that. */
public record Total(long value, boolean exact) {}
