package io.nut.core.security;

import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.config.SecurityConfig;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rule for every listener: beyond loopback, it needs TLS and a way to know its callers. */
public final class Exposure {
  private Exposure() {}

  /**
   * Gives the address to bind, so that what was judged is what is used.
   *
   * @param section the part of the configuration that has the host
   * @param lacking the setting for its callers' credentials, if that is not given
   */
  public static InetAddress check(
      String section, String host, SecurityConfig security, @Nullable String lacking) {
    InetAddress address = resolve(section, host);
    List<String> missing = new ArrayList<>();
    if (security.certificate() == null) {
      missing.add("security.certificate with security.key");
    }
    if (lacking != null) {
      missing.add(lacking);
    }
    if (!address.isLoopbackAddress() && !missing.isEmpty()) {
      throw NutException.invalidInput(
          "%s.host is %s, which other machines can reach, so it needs %s; see docs/security.md"
              .formatted(section, host, String.join(", and ", missing)));
    }
    return address;
  }

  private static InetAddress resolve(String section, String host) {
    try {
      return InetAddress.getAllByName(host)[0];
    } catch (UnknownHostException e) {
      throw NutException.invalidInput(
          section + ".host: " + Messages.quote(host) + " has no address");
    }
  }
}
