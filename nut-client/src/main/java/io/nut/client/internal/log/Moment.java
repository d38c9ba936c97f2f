package io.nut.client.internal.log;

/**
 * When a search is as of.
 *
 * @param position what servers are asked for
 * @param oldest the earliest position from which a cached page will do
 */
public record Moment(long position, long oldest) {
  public static Moment exactly(long position) {
    return new Moment(position, position);
  }

  public Moment atLeast(long lowest) {
    return new Moment(Math.max(position, lowest), Math.max(oldest, lowest));
  }
}
