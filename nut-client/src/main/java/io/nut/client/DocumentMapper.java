package io.nut.client;

import java.io.IOException;

/** Makes an application's object of a stored document. */
public interface DocumentMapper<T> {
  /** {@code json} is UTF-8. It may be shared with a cache, so it must not be changed. */
  T map(String id, byte[] json) throws IOException;
}
