package io.nut.cache;

import net.spy.memcached.CachedData;
import net.spy.memcached.transcoders.Transcoder;

/** Passes bytes through. The default transcoder would deserialize Java objects from the cache. */
final class BytesTranscoder implements Transcoder<byte[]> {
  @Override
  public boolean asyncDecode(CachedData data) {
    return false;
  }

  @Override
  public CachedData encode(byte[] bytes) {
    return new CachedData(0, bytes, getMaxSize());
  }

  @Override
  public byte[] decode(CachedData data) {
    return data.getData();
  }

  @Override
  public int getMaxSize() {
    return PageCache.MAX_PAGE_BYTES;
  }
}
