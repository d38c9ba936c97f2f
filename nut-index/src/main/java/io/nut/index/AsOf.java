package io.nut.index;

import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.document.Dates;
import io.nut.core.schema.Format;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** When a build's input was exported, and so which live writes it already holds. */
public sealed interface AsOf {
  /** The input holds every write made before the build began. */
  record Now() implements AsOf {}

  /** The input holds the writes made before this time, by HBase's clock. */
  record At(Instant time) implements AsOf {}

  /**
   * A time without an offset is taken only where local time is UTC: a wrong guess would lose
   * writes.
   */
  static AsOf parse(String text, ZoneId localZone) {
    if (text.strip().equalsIgnoreCase("now")) {
      return new Now();
    }
    try {
      Instant time = Instant.ofEpochMilli(Dates.parse(text, Format.AUTO).first());
      boolean hasOffset = text.matches("(?i).*:\\d\\d.*(Z|UTC|GMT|[+-]\\d\\d(:?\\d\\d)?) *");
      if (!hasOffset && !localZone.getRules().getOffset(time).equals(ZoneOffset.UTC)) {
        throw NutException.invalidRequest(
            Messages.quote(text)
                + " could be UTC or local time; write it as in 2024-03-01T12:30:00Z or 2024-03-01T12:30:00+01:00");
      }
      return new At(time);
    } catch (NutException e) {
      throw e.at("--as-of");
    }
  }
}
