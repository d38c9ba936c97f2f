package io.nut.search.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SearchWorkersTest {
  @Test
  void workIsRefusedWhileTheQueueStandsStillAndTakenAgainAfter() {
    CountDownLatch release = new CountDownLatch(1);
    Runnable stuck = () -> Uninterruptibles.awaitUninterruptibly(release);
    try (SearchWorkers workers = new SearchWorkers(1)) {
      assertThat(Stream.generate(() -> workers.offer(stuck)).limit(3)).containsOnly(true);
      await().until(() -> !workers.offer(stuck));
      release.countDown();
      await().until(() -> workers.offer(() -> {}));
    }
  }
}
