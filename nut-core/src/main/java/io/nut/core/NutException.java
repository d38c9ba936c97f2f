package io.nut.core;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import org.jspecify.annotations.Nullable;

/** Every failure that Nut reports. The message is written for the person who has to act on it. */
public final class NutException extends RuntimeException {
  private final ErrorCode code;

  public NutException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public NutException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  public static NutException invalidRequest(String message) {
    return new NutException(ErrorCode.INVALID_REQUEST, message);
  }

  public static NutException invalidInput(String message) {
    return new NutException(ErrorCode.INVALID_INPUT, message);
  }

  /** Says that {@code what} could not be done, and ends the message with the root cause. */
  public static NutException unavailable(String what, Throwable cause) {
    return new NutException(ErrorCode.UNAVAILABLE, what + ": " + rootMessage(cause), cause);
  }

  /** Finds the Nut failure inside the wrappers of futures; anything else is an internal error. */
  public static NutException from(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof NutException known) {
        return known;
      }
    }
    return new NutException(
        ErrorCode.INTERNAL, Throwables.getRootCause(failure).toString(), failure);
  }

  public ErrorCode code() {
    return code;
  }

  /** The same failure, with its place (a file, a line, a field) in front of the message. */
  public NutException at(String place) {
    return new NutException(code, place + ": " + getMessage(), getCause());
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  private static String rootMessage(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    return Strings.nullToEmpty(root.getMessage())
        .lines()
        .findFirst()
        .orElse(root.getClass().getSimpleName());
  }
}
