package io.nut.index.report;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** Sums over calls. They add up in any order, so Hadoop may combine them as often as it likes. */
final class Tally implements Writable {
  long calls;
  long errors;
  long zeroHits;
  long bytes;
  long micros;
  long maxMicros;
  long firstMillis = Long.MAX_VALUE;
  long lastMillis = Long.MIN_VALUE;

  static Tally of(Call call) {
    Tally one = new Tally();
    one.calls = 1;
    one.errors = call.failed() ? 1 : 0;
    one.zeroHits = call.foundNothing() ? 1 : 0;
    one.bytes = call.bytes();
    one.micros = call.micros();
    one.maxMicros = call.micros();
    one.firstMillis = call.timeMillis();
    one.lastMillis = call.timeMillis();
    return one;
  }

  static Tally sum(Iterable<Tally> parts) {
    Tally sum = new Tally();
    for (Tally part : parts) {
      sum.calls += part.calls;
      sum.errors += part.errors;
      sum.zeroHits += part.zeroHits;
      sum.bytes += part.bytes;
      sum.micros += part.micros;
      sum.maxMicros = Math.max(sum.maxMicros, part.maxMicros);
      sum.firstMillis = Math.min(sum.firstMillis, part.firstMillis);
      sum.lastMillis = Math.max(sum.lastMillis, part.lastMillis);
    }
    return sum;
  }

  long meanMicros() {
    return Math.round((double) micros / calls);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    for (long figure :
        new long[] {calls, errors, zeroHits, bytes, micros, maxMicros, firstMillis, lastMillis}) {
      WritableUtils.writeVLong(out, figure);
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    calls = WritableUtils.readVLong(in);
    errors = WritableUtils.readVLong(in);
    zeroHits = WritableUtils.readVLong(in);
    bytes = WritableUtils.readVLong(in);
    micros = WritableUtils.readVLong(in);
    maxMicros = WritableUtils.readVLong(in);
    firstMillis = WritableUtils.readVLong(in);
    lastMillis = WritableUtils.readVLong(in);
  }
}
