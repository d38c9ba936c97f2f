package io.nut.client.internal;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.cluster.Generation;
import io.nut.core.cluster.GenerationId;
import io.nut.core.cluster.IndexState;
import io.nut.core.search.Match;
import io.nut.core.search.Selection;
import io.nut.core.search.TaskCheck;
import io.nut.core.wire.SearchCodec;
import io.nut.core.wire.WireInput;
import io.nut.core.wire.WireOutput;
import java.time.Instant;
import java.util.Optional;

/**
 * Where a page ended. It names values and an id, never a shard's document number, so any copy can
 * continue from it.
 *
 * @param order a hash of the query, filters and sort
 */
record Cursor(GenerationId generation, long position, int level, int order, Match last) {
  private static final int FORMAT = 1;
  private static final BaseEncoding URL_SAFE = BaseEncoding.base64Url().omitPadding();

  static Cursor after(Match last, Plan plan, long position, int level) {
    return new Cursor(plan.generation().id(), position, level, orderOf(plan.selection()), last);
  }

  static Cursor parse(String text) {
    return Optional.of(text)
        .filter(URL_SAFE::canDecode)
        .flatMap(valid -> Checksummed.read(URL_SAFE.decode(valid), Cursor::read))
        .orElseThrow(Cursor::damaged);
  }

  static NutException expired() {
    return new NutException(
        ErrorCode.CURSOR_EXPIRED,
        "the cursor has expired, as the generation it was made in is closed; start again from the first page");
  }

  String toText() {
    return URL_SAFE.encode(
        Checksummed.write(out -> {
          SearchCodec.writeGeneration(out.unsigned(FORMAT), generation);
          SearchCodec.writeMatch(out.unsigned(position).unsigned(level).signed(order), last);
        }));
  }

  /** A cursor comes from a user, so nothing in it reaches a server unchecked. */
  void checkContinues(Selection selection, Generation pinned) {
    if (order != orderOf(selection)) {
      throw NutException.invalidRequest(
          "after: the cursor is from a search with other text, filters or sort");
    }
    if (position < pinned.logPosition()
        || level < 1
        || level > pinned.levels()
        || !new TaskCheck(pinned.schema()).fits(last, selection.sort())) {
      throw damaged();
    }
  }

  Generation generationIn(IndexState index) {
    return index.open(Instant.now()).stream()
        .filter(open -> open.id().equals(generation))
        .findFirst()
        .orElseThrow(Cursor::expired);
  }

  private static Cursor read(WireInput in) {
    if (in.natural() != FORMAT) {
      throw damaged();
    }
    return new Cursor(
        SearchCodec.readGeneration(in),
        in.unsigned(),
        in.natural(),
        (int) in.signed(),
        SearchCodec.readMatch(in));
  }

  private static int orderOf(Selection selection) {
    return Hashing.crc32c()
        .hashBytes(WireOutput.toBytes(out -> SearchCodec.writeOrder(out, selection)))
        .asInt();
  }

  private static NutException damaged() {
    return NutException.invalidRequest(
        "after: this is not a cursor; pass a page's 'next' unchanged");
  }
}
