package io.nut.core.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nut.core.NutException;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads certificates and keys. */
final class Pem {
  private static final Pattern KEY = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END");

  private Pem() {}

  static X509Certificate[] certificates(String setting, String file) {
    String problem = "%s: %s holds no PEM certificate".formatted(setting, file);
    try {
      X509Certificate[] found =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(SecretFiles.read(setting, file)))
              .toArray(new X509Certificate[0]);
      if (found.length == 0) {
        throw NutException.invalidInput(problem);
      }
      return found;
    } catch (CertificateException e) {
      throw NutException.invalidInput(problem);
    }
  }

  /** A key of another certificate would start well, and then fail every handshake. */
  static PrivateKey keyOf(X509Certificate certificate, String file) {
    Matcher pem = KEY.matcher(new String(SecretFiles.read("security.key", file), UTF_8));
    if (!pem.find()) {
      throw NutException.invalidInput(
          "security.key: %s holds no unencrypted PKCS #8 key; convert one with: openssl pkcs8 -topk8 -nocrypt -in FILE"
              .formatted(file));
    }
    String problem = "security.key: " + file + " is not the key of security.certificate";
    try {
      PrivateKey key =
          KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
              .generatePrivate(
                  new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1))));
      if (!belongTogether(key, certificate)) {
        throw NutException.invalidInput(problem);
      }
      return key;
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw NutException.invalidInput(problem);
    }
  }

  private static boolean belongTogether(PrivateKey key, X509Certificate certificate)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    return signature.verify(signed);
  }
}
