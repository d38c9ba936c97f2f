package io.nut.db;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.nut.core.NutException;
import io.nut.core.config.KerberosConfig;
import io.nut.core.security.SecretFiles;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Executors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs this process in to HDFS, YARN and HBase, and keeps its ticket fresh. Hadoop has one login
 * for a whole JVM, so it lasts until the process ends.
 */
public final class Kerberos {
  private static final Logger LOG = LoggerFactory.getLogger(Kerberos.class);

  /**
   * A look costs nothing: Hadoop asks for a new ticket once 80% of the old one's life has passed.
   */
  private static final int CHECK_SECONDS = 5;

  private static @Nullable KerberosConfig current;

  private Kerberos() {}

  /** Does nothing for null, or for the login that this process has. Call it before connecting. */
  public static synchronized void logIn(
      @Nullable KerberosConfig login, Map<String, String> hadoop) {
    if (login == null || login.equals(current)) {
      return;
    }
    if (current != null) {
      throw NutException.invalidInput(
          "this process is logged in as %s, and cannot also be %s"
              .formatted(current.principal(), login.principal()));
    }
    // Hadoop's own words for a missing file are that it has no password.
    SecretFiles.read("security.kerberos.keytab", login.keytab());
    Configuration conf = HadoopSettings.create(hadoop);
    conf.set("hadoop.security.authentication", "kerberos");
    try {
      UserGroupInformation.setConfiguration(conf);
      UserGroupInformation.loginUserFromKeytab(
          SecurityUtil.getServerPrincipal(login.principal(), "0.0.0.0"), login.keytab());
    } catch (IOException | IllegalArgumentException e) {
      throw NutException.unavailable(
          "cannot log in to Kerberos as %s with %s".formatted(login.principal(), login.keytab()),
          e);
    }
    current = login;
    var unused =
        Executors.newSingleThreadScheduledExecutor(
                new ThreadFactoryBuilder().setNameFormat("nut-kerberos").setDaemon(true).build())
            .scheduleWithFixedDelay(Kerberos::renew, CHECK_SECONDS, CHECK_SECONDS, SECONDS);
  }

  private static void renew() {
    try {
      UserGroupInformation.getLoginUser().checkTGTAndReloginFromKeytab();
    } catch (IOException | RuntimeException e) {
      LOG.warn("Cannot renew the Kerberos ticket, and will try again: {}", e.getMessage());
    }
  }
}
