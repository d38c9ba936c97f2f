package io.nut.client;

import java.util.List;

/**
 * What a call with many documents or ids did.
 *
 * @param written how many were stored or deleted
 * @param refused each of the others, in order
 * @param position that of the last write; 0 if there was none
 */
public record BulkResult(long written, List<Refusal> refused, long position) {
  /**
   * One that was not written.
   *
   * @param index its place among those given, from 0
   */
  public record Refusal(long index, String message) {}

  /** The cause of a bulk call's failure, if it had got some way. */
  public static final class Stopped extends RuntimeException {
    private final transient BulkResult before;

    public Stopped(BulkResult before, Throwable cause) {
      super(cause.getMessage(), cause);
      this.before = before;
    }

    /** It covers the first items, as many as it has written and refused. Go on from the next. */
    public BulkResult before() {
      return before;
    }
  }
}
