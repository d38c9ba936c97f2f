package io.nut.cli.drill;

import com.google.common.io.ByteStreams;
import com.google.common.util.concurrent.Uninterruptibles;
import io.nut.cli.Logging;
import io.nut.client.Index;
import io.nut.client.Nut;
import io.nut.client.Options;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/**
 * The process that writes during a drill, so that it can be killed like any other. It prints each
 * write before sending it and again with its outcome, for a {@link Ledger}. Arguments: ZooKeeper's
 * address, the index, and a number that no earlier writer had. It ends when its input does.
 */
public final class WriterMain {
  private static final int LANES = 8;
  private static final Duration PAUSE = Duration.ofMillis(30);

  private final Index<Object> index;
  private final long run;
  private volatile boolean stopped;

  private WriterMain(Index<Object> index, long run) {
    this.index = index;
    this.run = run;
  }

  public static void main(String[] arguments) throws IOException {
    Logging.off();
    try (Nut nut = Nut.connect(arguments[0], Options.defaults().timeout(Duration.ofSeconds(3)));
        ExecutorService lanes = Executors.newFixedThreadPool(LANES)) {
      WriterMain writer =
          new WriterMain(nut.index(arguments[1], Object.class), Long.parseLong(arguments[2]));
      IntStream.range(0, LANES).forEach(lane -> lanes.execute(() -> writer.write(lane)));
      ByteStreams.exhaust(System.in);
      writer.stopped = true;
    }
    System.exit(0);
  }

  /** Most writes are of new ids, since one that is written again could hide its loss. */
  private void write(int lane) {
    Random random = new Random(run * LANES + lane);
    for (int version = 1; !stopped; version++) {
      int draw = random.nextInt(10);
      String id = "%d-%d-%d".formatted(run, lane, draw < 6 ? version : 1 + random.nextInt(version));
      boolean delete = draw >= 8;
      String write = id + " " + (delete ? Ledger.ABSENT : version);
      System.out.println(Ledger.SENT + " " + write);
      try {
        var unused = delete ? index.delete(id) : index.put(id, Map.of("version", version));
        System.out.println(Ledger.ACKNOWLEDGED + " " + write);
      } catch (NutException e) {
        if (e.code() != ErrorCode.OUTCOME_UNKNOWN) {
          System.out.println(Ledger.REFUSED + " " + write);
        }
      }
      Uninterruptibles.sleepUninterruptibly(PAUSE);
    }
  }
}
