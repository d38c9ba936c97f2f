package io.nut.search.slots;

import org.jspecify.annotations.Nullable;

/**
 * One server's access to its group's roles. Calls block, and throw if they cannot be made. Each
 * watch fires once, and the board's owner then calls {@link SlotKeeper#rolesMayHaveChanged}.
 */
public interface RoleBoard {
  /** With {@code watch}, the next change of any role is reported. */
  Roles read(boolean watch);

  /** Watches for one spare to go. Returns false if it has already. */
  boolean watchSpare(String instance);

  /** Lists this server as a spare. */
  void standBy();

  /** Trades this server's place as a spare for the slot's lock, unless another has the lock. */
  void claim(int slot);

  /** Whether this server has the slot's lock, which is then watched. */
  boolean holds(int slot);

  /** Says whether this server, as the slot's runner, has it loaded. */
  void markWarm(int slot, boolean warm);

  /** Gives up the slot's lock or, with null, the place as a spare. */
  void resign(@Nullable Integer slot);
}
