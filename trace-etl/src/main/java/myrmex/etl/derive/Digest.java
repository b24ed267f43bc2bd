package myrmex.etl.derive;

import it.unimi.dsi.fastutil.HashCommon;
import org.apache.parquet.io.api.Binary;

/** A 64-bit hash of a list of values. Stored digests are compared, so it must never change. */
public record Digest(long value) {
  public Digest() {
    this(0);
  }

  public Digest add(long number) {
    return new Digest(HashCommon.murmurHash3(HashCommon.murmurHash3(value + 1) ^ number));
  }

  public Digest add(Binary text) {
    long hash = text.length();
    for (byte character : text.getBytesUnsafe()) {
      hash = HashCommon.murmurHash3(hash + 1) ^ character;
    }
    return add(hash);
  }
}
