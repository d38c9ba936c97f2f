package io.nut.core.config;

import com.google.common.base.Strings;
import io.nut.core.NutException;

/**
 * Who this process is to HDFS, YARN and HBase.
 *
 * @param principal {@code _HOST} in it stands for this machine's name
 */
public record KerberosConfig(String principal, String keytab) {
  public KerberosConfig {
    if (Strings.isNullOrEmpty(principal) || Strings.isNullOrEmpty(keytab)) {
      throw NutException.invalidInput("give both 'principal' and 'keytab'");
    }
  }
}
