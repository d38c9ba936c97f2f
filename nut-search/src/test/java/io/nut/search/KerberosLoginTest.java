package io.nut.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.nut.core.config.KerberosConfig;
import io.nut.db.Kerberos;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.server.KdcConfigKey;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;
import org.apache.kerby.util.NetworkUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a real KDC. Hadoop has one login for a JVM, so it is all one test. */
class KerberosLoginTest {
  @TempDir Path folder;

  @Test
  void aKeytabLogsInAndItsTicketIsRenewed() throws Exception {
    SimpleKdcServer kdc = new SimpleKdcServer();
    kdc.setWorkDir(folder.toFile());
    kdc.setKdcHost("127.0.0.1");
    kdc.setAllowUdp(false);
    kdc.setKdcTcpPort(NetworkUtil.getServerPort());
    kdc.getKdcConfig().setLong(KdcConfigKey.MINIMUM_TICKET_LIFETIME, 1L);
    kdc.getKdcConfig().setLong(KdcConfigKey.MAXIMUM_TICKET_LIFETIME, 5L);
    kdc.init();
    kdc.start();
    try {
      String keytab = folder.resolve("nut.keytab").toString();
      kdc.createAndExportPrincipals(new File(keytab), "nut@EXAMPLE.COM");
      Map<String, String> hadoop = Map.of("hadoop.kerberos.min.seconds.before.relogin", "1");

      assertThatThrownBy(() -> Kerberos.logIn(new KerberosConfig("nut", keytab + "x"), hadoop))
          .hasMessageContainingAll("security.kerberos.keytab", "no such file");
      assertThatThrownBy(
              () -> Kerberos.logIn(new KerberosConfig("other@EXAMPLE.COM", keytab), hadoop))
          .hasMessageContaining("cannot log in to Kerberos as other@EXAMPLE.COM");

      Kerberos.logIn(new KerberosConfig("nut@EXAMPLE.COM", keytab), hadoop);
      assertThat(UserGroupInformation.isSecurityEnabled()).isTrue();
      assertThat(UserGroupInformation.getCurrentUser().getUserName()).isEqualTo("nut@EXAMPLE.COM");
      Instant first = ticketEnd();
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> ticketEnd().isAfter(first));

      assertThatThrownBy(() -> Kerberos.logIn(new KerberosConfig("other", keytab), hadoop))
          .hasMessageContaining("is logged in as nut@EXAMPLE.COM");
    } finally {
      kdc.stop();
    }
  }

  private static Instant ticketEnd() throws IOException {
    return UserGroupInformation.getLoginUser()
        .doAs((PrivilegedAction<Subject>) Subject::current)
        .getPrivateCredentials(KerberosTicket.class)
        .iterator()
        .next()
        .getEndTime()
        .toInstant();
  }
}
