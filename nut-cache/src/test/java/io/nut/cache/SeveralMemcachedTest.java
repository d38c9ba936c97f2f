package io.nut.cache;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Sets;
import com.google.common.hash.HashCode;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SeveralMemcachedTest {
  private static final Set<HashCode> KEYS =
      IntStream.range(0, 600).mapToObj(HashCode::fromInt).collect(toSet());
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @Test
  void pagesSpreadAndALostServerCostsOnlyItsShare() throws IOException {
    try (Memcached first = new Memcached();
        Memcached second = new Memcached();
        Memcached third = new Memcached();
        PageCache all = open(first, second, third)) {
      await()
          .atMost(PATIENCE)
          .until(() -> {
            KEYS.forEach(key -> all.put(key, key.asBytes()));
            return found(all).equals(KEYS);
          });
      List<Set<HashCode>> shares = sharesOf(first, second, third);
      assertThat(shares).allSatisfy(share -> assertThat(share).hasSizeBetween(100, 300));
      assertThat(shares.stream().mapToInt(Set::size).sum()).isEqualTo(KEYS.size());

      third.close();

      Set<HashCode> kept = Sets.difference(KEYS, shares.get(2));
      await().atMost(PATIENCE).untilAsserted(() -> assertThat(found(all)).isEqualTo(kept));
      assertThat(all.unreachableServers()).containsExactly(third.address());
      // Neither taking it off the list nor the list's order moves the others' pages.
      try (PageCache rest = open(second, first)) {
        await().atMost(PATIENCE).untilAsserted(() -> assertThat(found(rest)).isEqualTo(kept));
      }
    }
  }

  /** What each server holds. A slow answer is a miss, so it asks until every page is seen. */
  private static List<Set<HashCode>> sharesOf(Memcached... servers) {
    List<PageCache> alone = Stream.of(servers).map(server -> open(server)).toList();
    List<Set<HashCode>> shares =
        alone.stream().<Set<HashCode>>map(cache -> new HashSet<>()).toList();
    try {
      await()
          .atMost(PATIENCE)
          .until(() -> {
            for (int server = 0; server < servers.length; server++) {
              shares.get(server).addAll(found(alone.get(server)));
            }
            return shares.stream().flatMap(Set::stream).collect(toSet()).equals(KEYS);
          });
    } finally {
      alone.forEach(PageCache::close);
    }
    return shares;
  }

  private static Set<HashCode> found(PageCache cache) {
    return KEYS.stream()
        .filter(key ->
            cache.get(key).join().filter(page -> Arrays.equals(page, key.asBytes())).isPresent())
        .collect(toSet());
  }

  private static PageCache open(Memcached... servers) {
    return PageCache.open(Stream.of(servers).map(Memcached::address).toList());
  }
}
