package io.nut.core.config;

import io.nut.core.NutException;
import org.jspecify.annotations.Nullable;

/**
 * The {@code security} section. It names files and holds no secret itself.
 *
 * @param certificate PEM: what this process's listeners show, with any intermediates after it
 * @param key PEM: that certificate's private key
 * @param trust PEM: the authorities that sign the servers' certificates
 * @param secretFile the cluster's secret, which servers and ZooKeeper ask for
 */
public record SecurityConfig(
    @Nullable String certificate,
    @Nullable String key,
    @Nullable String trust,
    @Nullable String secretFile,
    @Nullable KerberosConfig kerberos) {
  public static final SecurityConfig NONE = new SecurityConfig(null, null, null, null, null);

  public SecurityConfig {
    if ((certificate == null) != (key == null)) {
      throw NutException.invalidInput("give both 'certificate' and 'key', or neither");
    }
  }
}
