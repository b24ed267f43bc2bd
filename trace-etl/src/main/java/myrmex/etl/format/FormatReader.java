package myrmex.etl.format;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.etl.derive.Derivation;
import myrmex.etl.synthetic.Generator;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/** All that is particular to one log format. Each has its own package below this one. */
public interface FormatReader {
  /** The longest line that is parsed, in bytes. */
  int longestLine();

  /** The files that this format comes in, to end the sentence "Give --input ...". */
  String expectedInput();

  /**
   * Tells what a file holds, from its name and its first lines.
   *
   * @throws BadInputException if the name promises a table that the lines do not hold
   */
  Recognition recognize(InputFile file, Configuration conf) throws IOException;

  /**
   * Whether a file's header names columns that only this format has. A format that would read the
   * file for its mere shape, as {@code series} reads any table with a time, then leaves it alone.
   *
   * @param head the {@linkplain Lines#head first lines}
   */
  default boolean claims(List<String> head) {
    return false;
  }

  /** The reader for one input, if what a file is depends on the files beside it. */
  default FormatReader among(List<InputFile> files, Configuration conf) throws IOException {
    return this;
  }

  /** Whether a file's name tells which part of the trace it is, whatever folder it lies in. */
  default boolean isShardName(String stem) {
    return false;
  }

  /** Whether {@link ReadOptions} apply. If not, the user may not give any. */
  default boolean takesOptions() {
    return false;
  }

  /** Whether the zone among those options applies, even if the others do not. */
  default boolean takesZone() {
    return takesOptions();
  }

  /** Builds the common tables that the raw tables allow. */
  void derive(Derivation derivation) throws IOException, InterruptedException;

  /** What {@code generate} writes for this format, if anything. */
  default Optional<Generator> generator() {
    return Optional.empty();
  }

  /** What {@link #recognize} found. */
  sealed interface Recognition {}

  /** How to read one file. It is serialized for the task that does so. */
  non-sealed interface Layout extends Recognition, Serializable {
    /** A new parser, for the file's lines from the first. */
    LineParser parser();

    /** What the parser is given as lines. A JSON document has {@link Lines#ofJson}. */
    default Lines lines(Configuration conf, InputFile file, int longestLine) throws IOException {
      return new Lines(conf, file, longestLine);
    }

    /** The name of the raw table that the file holds. */
    default String table() {
      return parser().table().name();
    }
  }

  /**
   * A file that is no part of the trace.
   *
   * @param near whether it is so like one that the reason helps a user who named no format
   */
  record Unrelated(String reason, boolean near) implements Recognition {
    public Unrelated(String reason) {
      this(reason, false);
    }
  }
}
