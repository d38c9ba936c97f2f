package io.nut.core.cluster;

import java.util.UUID;

/**
 * Names a generation for good. Numbers are never reused within an index, and an index that is
 * dropped and built again has a new UUID.
 */
public record GenerationId(UUID index, long number) {
  /** A name that is safe in paths and table names. */
  public String label() {
    return index + "_" + number;
  }
}
