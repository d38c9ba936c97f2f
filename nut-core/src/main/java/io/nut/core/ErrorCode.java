package io.nut.core;

import com.google.common.base.Enums;
import java.util.Locale;

/** Why a call failed. The lower-case name is the code in HTTP answers and on the wire. */
public enum ErrorCode {
  /** A search or command is malformed, or past a limit. */
  INVALID_REQUEST(true),
  /** A document, schema or configuration file is malformed. */
  INVALID_INPUT(true),
  /** No index of that name is published. */
  UNKNOWN_INDEX(true),
  /** The generation that a cursor or a position needs has been replaced and closed. */
  CURSOR_EXPIRED(true),
  /** No document has that id. */
  NOT_FOUND(true),
  /** The cluster's secret or a gateway's key is missing or wrong. */
  UNAUTHORIZED(true),
  /** A write was sent and HBase did not say whether it was stored. It may still be. */
  OUTCOME_UNKNOWN(false),
  /** Too much work is waiting already; try again shortly. */
  OVERLOADED(false),
  /** The deadline passed. */
  TIMEOUT(false),
  /** A shard, HBase or ZooKeeper cannot be reached. */
  UNAVAILABLE(false),
  /** A fault in Nut. */
  INTERNAL(false);

  private final boolean callersFault;

  ErrorCode(boolean callersFault) {
    this.callersFault = callersFault;
  }

  /** Whether the caller has to change something, so that asking again cannot help. */
  public boolean isCallersFault() {
    return callersFault;
  }

  /** The name that programs outside Java see. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The code with this label; one from a later release counts as {@link #INTERNAL}. */
  public static ErrorCode ofLabel(String label) {
    return Enums.getIfPresent(ErrorCode.class, label.toUpperCase(Locale.ROOT)).or(INTERNAL);
  }
}
