package io.nut.index.job;

import static java.util.Objects.requireNonNull;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.v2.api.MRClientProtocolPB;
import org.apache.hadoop.security.KerberosInfo;
import org.apache.hadoop.security.SecurityInfo;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.token.TokenInfo;
import org.apache.hadoop.yarn.security.client.ClientToAMTokenSelector;
import org.jspecify.annotations.Nullable;

/**
 * Says which token to show a job's application master under Kerberos. Hadoop keeps that with the
 * master's code, which its shaded client leaves out.
 */
@TokenInfo(ClientToAMTokenSelector.class)
final class MasterTokens extends SecurityInfo {
  private MasterTokens() {}

  /** Not as a service in the jar, which a master on an older JDK would try to load. */
  static void register() {
    SecurityUtil.setSecurityInfoProviders(new MasterTokens());
  }

  @Override
  public @Nullable KerberosInfo getKerberosInfo(Class<?> protocol, Configuration conf) {
    return null;
  }

  @Override
  public @Nullable TokenInfo getTokenInfo(Class<?> protocol, Configuration conf) {
    return protocol.equals(MRClientProtocolPB.class)
        ? requireNonNull(MasterTokens.class.getAnnotation(TokenInfo.class))
        : null;
  }
}
