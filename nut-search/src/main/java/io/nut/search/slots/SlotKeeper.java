package io.nut.search.slots;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.nut.core.cluster.GroupSpec;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One server's side of placement and takeover. It has no thread and no clock of its own: the server
 * calls {@link #step} from one thread, and so can a simulation.
 */
public final class SlotKeeper {
  /**
   * A spare that would have to load a vacant slot first leaves it this long to one that need not.
   */
  static final long COLD_CLAIM_MILLIS = 1000;

  /** Runners load a vacant slot after this long, if there is no spare to take it. */
  static final long COVER_MILLIS = 2000;

  /** A slot that is no longer wanted stays loaded while its next holder loads it. */
  static final long LINGER_MILLIS = 10_000;

  private final RoleBoard board;
  private final String instance;
  private final GroupSpec group;
  private final int capacity;
  private final AtomicBoolean stale = new AtomicBoolean(true);
  private final SortedMap<Integer, Long> vacantSince = new TreeMap<>();
  private final Map<Integer, Long> lastWanted = new HashMap<>();
  private Roles roles = new Roles(new TreeSet<>(), Set.of(), List.of());
  private OptionalInt formerSlot;
  private @Nullable Integer slot;
  private boolean standingBy;
  private @Nullable Boolean markedWarm;

  /** {@code formerSlot} is the one that this server last ran, whose shards it has on disk. */
  public SlotKeeper(
      RoleBoard board, String instance, GroupSpec group, int capacity, OptionalInt formerSlot) {
    this.board = board;
    this.instance = instance;
    this.group = group;
    this.capacity = capacity;
    this.formerSlot = formerSlot;
  }

  /** May be called from any thread. */
  public void rolesMayHaveChanged() {
    stale.set(true);
  }

  /** After a new session or a failed step, nothing on the board can be taken for granted. */
  public void distrustBoard() {
    standingBy = false;
    markedWarm = null;
    stale.set(true);
  }

  /** Null for a spare. */
  public @Nullable Integer slot() {
    return slot;
  }

  /** Acts on the roles, and returns the slots to have loaded, the most urgent first. */
  public List<Integer> step(long nowMillis, Set<Integer> loaded) {
    refresh(nowMillis, loaded);
    OptionalInt vacant = slot == null ? chooseVacant(nowMillis, loaded) : OptionalInt.empty();
    formerSlot = OptionalInt.empty();
    if (vacant.isPresent()) {
      // Taken as won until the board says otherwise, since a claim whose reply is lost may stand.
      slot = vacant.getAsInt();
      distrustBoard();
      board.claim(slot);
      refresh(nowMillis, loaded);
    }
    if (slot != null && !Objects.equals(markedWarm, loaded.contains(slot))) {
      board.markWarm(slot, loaded.contains(slot));
      markedWarm = loaded.contains(slot);
    }
    Set<Integer> wanted = wanted(nowMillis, loaded);
    // Windows move together, so while this server is loading its new one, others are loading its
    // old.
    (loaded.containsAll(wanted) ? wanted : Sets.union(wanted, loaded))
        .forEach(each -> lastWanted.put(each, nowMillis));
    lastWanted.values().removeIf(time -> nowMillis - time >= LINGER_MILLIS);
    wanted.addAll(Sets.intersection(loaded, lastWanted.keySet()));
    return List.copyOf(wanted);
  }

  /** Leaves the group. No step may follow. */
  public void resign() {
    board.resign(slot != null && board.holds(slot) ? slot : null);
  }

  /** After resigning: whether another server is about to have the slot loaded, and has not yet. */
  public boolean isHandingOver() {
    Roles now = board.read(false);
    return slot != null
        && !now.warm().contains(slot)
        && (now.locked().contains(slot) || !now.spares().isEmpty());
  }

  private void refresh(long nowMillis, Set<Integer> loaded) {
    while (stale.getAndSet(false)) {
      if (slot != null && !board.holds(slot)) {
        slot = null;
      }
      if (slot == null && !standingBy) {
        board.standBy();
        standingBy = true;
      }
      roles = readRoles(loaded);
      for (int each = 0; each < group.slots(); each++) {
        if (roles.locked().contains(each)) {
          vacantSince.remove(each);
        } else {
          vacantSince.putIfAbsent(each, nowMillis);
        }
      }
    }
  }

  /**
   * A runner with only its own slot has nothing to decide while any spare is left, so it watches
   * one spare. If all watched all, each change in a group would wake every server in it.
   */
  private Roles readRoles(Set<Integer> loaded) {
    if (slot != null && Set.of(slot).containsAll(loaded)) {
      Roles current = board.read(false);
      List<String> spares = current.spares();
      if (!spares.isEmpty() && board.watchSpare(spares.get(slot % spares.size()))) {
        return current;
      }
    }
    return board.read(true);
  }

  private OptionalInt chooseVacant(long nowMillis, Set<Integer> loaded) {
    if (formerSlot.isPresent() && vacantSince.containsKey(formerSlot.getAsInt())) {
      return formerSlot;
    }
    List<Integer> choices = vacantSince.keySet().stream().filter(loaded::contains).toList();
    if (choices.isEmpty()) {
      choices = vacantFor(COLD_CLAIM_MILLIS, nowMillis);
    }
    // Spares start from different choices, so that fewer of them lose a race.
    return choices.isEmpty()
        ? OptionalInt.empty()
        : OptionalInt.of(choices.get(rank() % choices.size()));
  }

  private Set<Integer> wanted(long nowMillis, Set<Integer> loaded) {
    Set<Integer> wanted = new LinkedHashSet<>();
    if (slot == null) {
      wanted.addAll(
          Placement.window(rank(), Math.max(1, roles.spares().size()), group.slots(), capacity));
    } else {
      wanted.add(slot);
      if (roles.spares().isEmpty()) {
        wanted.addAll(
            Placement.cover(slot, vacantFor(COVER_MILLIS, nowMillis), roles.locked(), capacity));
      }
    }
    // A copy is never dropped while it may be the only one, nor while spares are missing.
    boolean shortOfSpares = slot != null && roles.spares().size() < group.spares();
    loaded.stream()
        .filter(each -> shortOfSpares || !roles.warm().contains(each))
        .forEach(wanted::add);
    return wanted;
  }

  private List<Integer> vacantFor(long millis, long nowMillis) {
    return List.copyOf(
        Maps.filterValues(vacantSince, since -> nowMillis - since >= millis).keySet());
  }

  private int rank() {
    return Math.max(0, roles.spares().indexOf(instance));
  }
}
