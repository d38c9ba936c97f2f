package io.nut.core.wire;

import io.nut.core.ErrorCode;
import io.nut.core.search.Answer;
import io.nut.core.search.ShardRequest;

/**
 * What travels in one frame. A reply carries its request's id, so replies may come in any order.
 */
public sealed interface Message {
  int id();

  record Search(int id, ShardRequest request) implements Message {}

  record Found(int id, Answer answer) implements Message {}

  record Failure(int id, ErrorCode code, String message) implements Message {}

  /** The server does not have the generation open: it has closed it, or not yet loaded it. */
  record Gone(int id) implements Message {}

  /**
   * The server is far from the position asked for. An answer follows, but another copy's may be
   * sooner.
   */
  record Behind(int id) implements Message {}

  /** Sent back as it came. It tells a busy server from a frozen one. */
  record Ping(int id) implements Message {}

  /** A frame that could not be understood. It is never sent. */
  record Unreadable(int id, String reason) implements Message {}
}
