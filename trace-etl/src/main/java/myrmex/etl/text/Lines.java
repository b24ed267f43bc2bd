package myrmex.etl.text;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.zip.CheckedInputStream;
import myrmex.core.BadInputException;
import myrmex.core.UserText;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.util.LineReader;

/**
 * The lines of a plain or gzipped file, as UTF-8 bytes. Of a line over the limit only one byte more
 * than the limit is kept, which is enough for a parser to reject it.
 */
public final class Lines implements Closeable {
  /** Where the search for the end of an overlong line is given up. */
  private static final int ENDLESS_MIB = 64;

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int HEAD_BYTES = 1 << 13;
  private static final int HEAD_LINES = 20;

  /** Files that were joined with {@code cat} have byte-order marks at the start of later lines. */
  private static final byte[] MARK = "\ufeff".getBytes(StandardCharsets.UTF_8);

  private final InputFile file;
  private final int longestLine;
  private final FSDataInputStream stored;
  private final Splitter reader;
  private final Fingerprint fingerprint = new Fingerprint();
  private final Text line = new Text();
  private long number;
  private boolean ended;

  public Lines(Configuration conf, InputFile file, int longestLine) throws IOException {
    this(conf, file, longestLine, LineEnds::new, Long.MAX_VALUE);
  }

  /** Puts a splitter of the format's own over the lines, such as one that joins some. */
  public static Lines through(
      Configuration conf, InputFile file, int longestLine, UnaryOperator<Splitter> over)
      throws IOException {
    return new Lines(
        conf, file, longestLine, text -> over.apply(new LineEnds(text)), Long.MAX_VALUE);
  }

  /** The first lines, where a header would be. The last may be cut. */
  public static List<String> head(Configuration conf, InputFile file) throws IOException {
    List<String> head = new ArrayList<>();
    try (Lines lines = new Lines(conf, file, HEAD_BYTES, LineEnds::new, HEAD_BYTES)) {
      while (head.size() < HEAD_LINES && lines.next()) {
        head.add(lines.line().toString());
      }
    }
    return head;
  }

  /**
   * Takes parts of JSON documents for lines, however the file is indented or broken into lines.
   *
   * @param pointers fields such as {@code /data/result}. An array there gives a line of compact
   *     JSON for each element, and any other value gives one.
   */
  public static Lines ofJson(
      Configuration conf, InputFile file, int longestLine, Set<String> pointers)
      throws IOException {
    return new Lines(
        conf,
        file,
        longestLine,
        text -> new JsonItems(file.name(), text, pointers),
        Long.MAX_VALUE);
  }

  private Lines(
      Configuration conf,
      InputFile file,
      int longestLine,
      IOFunction<InputStream, Splitter> splitter,
      long mostBytes)
      throws IOException {
    this.file = file;
    this.longestLine = longestLine;
    stored = open(conf, file);
    try {
      InputStream text =
          new BoundedInputStream(UserText.utf8(unzipped(file, stored, fingerprint)), mostBytes);
      reader = splitter.apply(text);
    } catch (IOException e) {
      stored.close();
      throw damaged(file, e);
    }
  }

  private static FSDataInputStream open(Configuration conf, InputFile file) throws IOException {
    try {
      return file.path().getFileSystem(conf).open(file.path(), BUFFER_BYTES);
    } catch (FileNotFoundException | AccessControlException e) {
      throw new BadInputException(file.name() + " cannot be opened. Check its permissions.", e);
    }
  }

  /** The JDK's gzip stream would end quietly when a file of several members is cut between two. */
  private static InputStream unzipped(InputFile file, InputStream stored, Fingerprint fingerprint)
      throws IOException {
    InputStream bytes = new StorageFaults(stored);
    return new CheckedInputStream(
        file.isGzipped() ? new GzipCompressorInputStream(bytes, true) : bytes, fingerprint);
  }

  /** Moves to the next line, or returns false at the end of the file. */
  public boolean next() {
    int consumed;
    try {
      consumed = reader.read(line, longestLine + 1);
    } catch (IOException e) {
      throw damaged(file, e);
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
    if (Arrays.equals(
        line.getBytes(), 0, Math.min(line.getLength(), MARK.length), MARK, 0, MARK.length)) {
      line.set(line.getBytes(), MARK.length, line.getLength() - MARK.length);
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

  /** The first bytes of a file's text, however long its first line is. */
  public static String startOf(Configuration conf, InputFile file, int bytes) throws IOException {
    InputStream stored = open(conf, file);
    try (stored;
        InputStream text = UserText.utf8(unzipped(file, stored, new Fingerprint()))) {
      return new String(text.readNBytes(bytes), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw damaged(file, e);
    }
  }

  /** Of the first bytes of a file's text. */
  public static String fingerprintOfStart(Configuration conf, InputFile file, long bytes)
      throws IOException {
    Fingerprint fingerprint = new Fingerprint();
    InputStream stored = open(conf, file);
    try (stored;
        InputStream text = unzipped(file, stored, fingerprint)) {
      IOUtils.skip(text, bytes);
    } catch (IOException e) {
      throw damaged(file, e);
    }
    return fingerprint.toString();
  }

  public float progress() throws IOException {
    return Math.min(1, (float) stored.getPos() / Math.max(1, file.bytes()));
  }

  private static BadInputException damaged(InputFile file, IOException cause) {
    return new BadInputException(
        file.name() + " is cut off, damaged or not a gzip file. Fetch it again, or leave it out.",
        cause);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  /** Cuts a text into lines. */
  public interface Splitter extends Closeable {
    /** Returns the bytes that the next line takes with its end, or 0 after the last. */
    int read(Text line, int mostKept) throws IOException;
  }

  private static final class LineEnds extends LineReader implements Splitter {
    LineEnds(InputStream text) {
      super(text, BUFFER_BYTES);
    }

    @Override
    public int read(Text line, int mostKept) throws IOException {
      return readLine(line, mostKept, ENDLESS_MIB << 20);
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
