package myrmex.etl.text;

import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** The length and two checksums of a file's text, by which an append knows a file again. */
public final class Fingerprint {
  private final Checksum first = new CRC32();
  private final Checksum second = new CRC32C();
  private long length;

  void add(byte[] bytes, int offset, int count) {
    first.update(bytes, offset, count);
    second.update(bytes, offset, count);
    length += count;
  }

  public static long lengthIn(String fingerprint) {
    return Long.parseLong(fingerprint.substring(0, fingerprint.indexOf('-')));
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%d-%08x%08x", length, first.getValue(), second.getValue());
  }
}
