package myrmex.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Turns a user's file into text. A byte-order mark gives the encoding and is dropped; without one,
 * the file is UTF-8. No encoding is guessed, because a wrong guess would silently change names.
 */
public final class UserText {
  /** Completes a sentence whose subject is text that {@link #isGarbled}. */
  public static final String NOT_UTF_8 = "is not UTF-8 text; save the file as UTF-8.";

  private UserText() {}

  /** The whole text. A file in another encoding is refused, with the first line that shows it. */
  public static String read(InputStream in, String file) throws IOException {
    String text = IOUtils.toString(reader(in));
    if (isGarbled(text)) {
      long cleanLines = text.lines().takeWhile(line -> !isGarbled(line)).count();
      throw BadInputException.at(file, cleanLines + 1, "this " + NOT_UTF_8);
    }
    return text;
  }

  /**
   * The text as a stream. Bytes that cannot be decoded do not stop it, since they are harmless in a
   * comment or an unused column. Check the parts that you use with {@link #isGarbled}.
   */
  public static Reader reader(InputStream in) throws IOException {
    BOMInputStream bytes = afterMark(in);
    return new InputStreamReader(bytes, charsetOf(bytes));
  }

  /** As {@link #reader}, for parsers that work on UTF-8 bytes. UTF-8 passes through undecoded. */
  public static InputStream utf8(InputStream in) throws IOException {
    BOMInputStream bytes = afterMark(in);
    Charset charset = charsetOf(bytes);
    return charset.equals(UTF_8)
        ? bytes
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(bytes, charset))
            .setCharset(UTF_8)
            .get();
  }

  /** Whether this came from bytes that are not UTF-8, or from UTF-16 without a byte-order mark. */
  public static boolean isGarbled(String text) {
    return text.indexOf('\ufffd') >= 0 || text.indexOf('\0') >= 0;
  }

  private static BOMInputStream afterMark(InputStream in) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(in)
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }

  private static Charset charsetOf(BOMInputStream bytes) throws IOException {
    return Charsets.toCharset(bytes.getBOMCharsetName(), UTF_8);
  }
}
