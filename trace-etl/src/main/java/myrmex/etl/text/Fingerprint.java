package myrmex.etl.text;

import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** The length and two checksums of a file's unzipped bytes, by which an append recognises it. */
public final class Fingerprint implements Checksum {
  private final Checksum first = new CRC32();
  private final Checksum second = new CRC32C();
  private long length;

  @Override
  public void update(byte[] bytes, int offset, int count) {
    first.update(bytes, offset, count);
    second.update(bytes, offset, count);
    length += count;
  }

  @Override
  public void update(int oneByte) {
    update(new byte[] {(byte) oneByte});
  }

  @Override
  public long getValue() {
    return (first.getValue() << Integer.SIZE) | second.getValue();
  }

  @Override
  public void reset() {
    throw new UnsupportedOperationException();
  }

  public static long lengthIn(String fingerprint) {
    return Long.parseLong(fingerprint.substring(0, fingerprint.indexOf('-')));
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%d-%016x", length, getValue());
  }
}
