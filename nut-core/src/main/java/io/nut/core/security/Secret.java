package io.nut.core.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.nut.core.NutException;
import io.nut.core.config.SecurityConfig;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's secret. It is never sent: ZooKeeper and the search servers each get a value derived
 * from it, so that overhearing one gives no way into the other.
 *
 * <p>While it is being changed it has several lines. The first is shown, and all are accepted.
 */
public final class Secret {
  public static final int PROOF_BYTES = 32;

  private final List<HashFunction> keys;

  private Secret(List<String> lines) {
    this.keys =
        lines.stream().distinct().map(line -> Hashing.hmacSha256(line.getBytes(UTF_8))).toList();
  }

  public static Secret of(String text) {
    return new Secret(List.of(SecretFiles.checkLength(text.strip(), "the secret")));
  }

  public static Secret read(String file) {
    List<String> lines = new ArrayList<>();
    SecretFiles.forEachLine(
        "security.secret_file",
        file,
        (line, place) -> lines.add(SecretFiles.checkLength(line, place + ": the secret")));
    if (lines.isEmpty()) {
      throw NutException.invalidInput("security.secret_file: " + file + " is empty");
    }
    return new Secret(lines);
  }

  /** Null if the configuration names none. */
  public static @Nullable Secret in(SecurityConfig config) {
    return config.secretFile() == null ? null : read(config.secretFile());
  }

  /** What a client shows a search server. */
  public byte[] proof() {
    return proofOf(keys.get(0));
  }

  public boolean accepts(byte[] proof) {
    return keys.stream().anyMatch(key -> MessageDigest.isEqual(proofOf(key), proof));
  }

  /** As user:password, for ZooKeeper's digest scheme. */
  public List<byte[]> zooKeeperLogins() {
    return keys.stream()
        .map(key -> ("nut:" + key.hashString("zookeeper", UTF_8)).getBytes(UTF_8))
        .toList();
  }

  private static byte[] proofOf(HashFunction key) {
    return key.hashString("search", UTF_8).asBytes();
  }

  @Override
  public String toString() {
    return "(secret)";
  }
}
