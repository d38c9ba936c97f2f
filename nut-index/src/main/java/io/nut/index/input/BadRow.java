package io.nut.index.input;

import static java.util.Objects.requireNonNull;

import io.nut.core.NutException;

/** A row that cannot be read, in a file whose other rows still can. The cause names its place. */
public final class BadRow extends RuntimeException {
  private final String text;

  /** {@code text} is the row as the file has it. */
  public BadRow(NutException cause, String text) {
    super(cause.getMessage(), cause);
    this.text = text;
  }

  public String text() {
    return text;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
