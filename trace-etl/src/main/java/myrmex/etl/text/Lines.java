package myrmex.etl.text;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import myrmex.core.BadInputException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.util.LineReader;

/**
 * The lines of a plain or gzipped file, as bytes. Of a line over the limit only one byte more than
 * the limit is kept, which is enough for a parser to reject it.
 */
public final class Lines implements Closeable {
  /** Where the search for the end of an overlong line is given up. */
  private static final int ENDLESS_MIB = 64;

  private static final int BUFFER_BYTES = 1 << 16;

  private final InputFile file;
  private final int longestLine;
  private final FSDataInputStream stored;
  private final InputStream text;
  private final LineReader reader;
  private final Fingerprint fingerprint = new Fingerprint();
  private final Text line = new Text();
  private long number;
  private boolean ended;

  public Lines(Configuration conf, InputFile file, int longestLine) throws IOException {
    this.file = file;
    this.longestLine = longestLine;
    try {
      stored = file.path().getFileSystem(conf).open(file.path(), BUFFER_BYTES);
    } catch (FileNotFoundException | AccessControlException e) {
      throw new BadInputException(file.name() + " cannot be opened. Check its permissions.", e);
    }
    InputStream bytes = new StorageFaults(stored);
    try {
      // The JDK's gzip stream ends quietly when a file of several members is cut between two.
      text =
          new Fingerprinted(file.isGzipped() ? new GzipCompressorInputStream(bytes, true) : bytes);
      reader = new LineReader(text, BUFFER_BYTES);
    } catch (IOException e) {
      stored.close();
      throw damaged(e);
    }
  }

  /** Moves to the next line, or returns false at the end of the file. */
  public boolean next() {
    int consumed;
    try {
      consumed = reader.readLine(line, longestLine + 1, ENDLESS_MIB << 20);
    } catch (IOException e) {
      throw damaged(e);
    }
    if (consumed == 0) {
      return false;
    }
    number++;
    ended = consumed > line.getLength();
    if (consumed >= ENDLESS_MIB << 20) {
      throw BadInputException.at(
          file.name(),
          number,
          "the line runs on for over %d MiB, so this is no trace. Leave the file out."
              .formatted(ENDLESS_MIB));
    }
    return true;
  }

  /** The current line without its ending, valid until the next one is read. */
  public Text line() {
    return line;
  }

  /** What a parser makes of the current line. */
  public LineParser.Verdict parseWith(LineParser parser) {
    return ended
        ? parser.parse(line.getBytes(), line.getLength())
        : parser.parseUnended(line.getBytes(), line.getLength());
  }

  /** The number of the current line, from 1. */
  public long number() {
    return number;
  }

  /** Of all the text, once the last line has been read. */
  public String fingerprint() {
    return fingerprint.toString();
  }

  /** Of the first bytes of a file's text. */
  public static String fingerprintOfStart(Configuration conf, InputFile file, long bytes)
      throws IOException {
    try (Lines lines = new Lines(conf, file, 0)) {
      IOUtils.skip(lines.text, bytes);
      return lines.fingerprint();
    }
  }

  public float progress() throws IOException {
    return Math.min(1, (float) stored.getPos() / Math.max(1, file.bytes()));
  }

  private BadInputException damaged(IOException cause) {
    return new BadInputException(
        file.name() + " is cut off, damaged or not a gzip file. Fetch it again, or leave it out.",
        cause);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private final class Fingerprinted extends FilterInputStream {
    Fingerprinted(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = in.read(buffer, offset, length);
      fingerprint.add(buffer, offset, Math.max(0, count));
      return count;
    }
  }

  /** Keeps a fault of the file system, which a retry may cure, apart from a fault in the file. */
  private static final class StorageFaults extends FilterInputStream {
    StorageFaults(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      try {
        return in.read(buffer, offset, length);
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }
  }
}
