package io.nut.core.log;

/** A whole document to store under an id, or the deletion of that id. */
public final class Change {
  private static final byte[] NO_DOCUMENT = new byte[0];

  private final String id;
  private final byte[] json;

  /** Empty {@code json} stands for a deletion. The bytes are not copied, and must not change. */
  public Change(String id, byte[] json) {
    this.id = id;
    this.json = json;
  }

  public static Change delete(String id) {
    return new Change(id, NO_DOCUMENT);
  }

  public String id() {
    return id;
  }

  public byte[] json() {
    return json;
  }

  public boolean isDelete() {
    return json.length == 0;
  }

  /** About how much it adds to a row. */
  public int bytes() {
    return id.length() + json.length;
  }
}
