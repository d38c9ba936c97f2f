package io.nut.core;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.util.HexFormat;

/** A stored record under a format number and a checksum. */
public record Sealed(String crc32c, JsonNode manifest) {
  public static byte[] write(Object record, int format) {
    JsonNode tree = Json.read(Json.write(record), JsonNode.class);
    return Json.writeVersioned(new Sealed(checksum(tree), tree), format);
  }

  public static <T> T read(byte[] json, Class<T> type, int format) throws IOException {
    Sealed sealed = Json.readVersioned(json, Sealed.class, format);
    if (!checksum(sealed.manifest()).equals(sealed.crc32c())) {
      throw new IOException("the manifest does not match its checksum");
    }
    return Json.MAPPER.treeToValue(sealed.manifest(), type);
  }

  private static String checksum(JsonNode tree) {
    return HexFormat.of().toHexDigits(Hashing.crc32c().hashBytes(Json.write(tree)).asInt());
  }
}
