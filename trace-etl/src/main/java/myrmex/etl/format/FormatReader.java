package myrmex.etl.format;

import java.io.IOException;
import java.util.List;
import myrmex.etl.derive.Derivation;
import myrmex.etl.table.Table;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import org.apache.hadoop.conf.Configuration;

/** All that is particular to one input format. */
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

  /** Whether a file's name tells which part of the trace it is, whatever folder it lies in. */
  default boolean isShardName(String stem) {
    return false;
  }

  /** A parser for one file. */
  LineParser parser(Layout layout);

  /** Builds the common tables that the raw tables allow. */
  void derive(Derivation derivation) throws IOException, InterruptedException;

  /**
   * What a file holds: lines of a raw table, each with this many fields.
   *
   * @param details what else its parser must know
   */
  record Layout(String table, int fields, List<String> details) implements Recognition {
    public static Layout of(Table table) {
      return new Layout(table.name(), table.columns().size(), List.of());
    }
  }

  /** A file that is no part of the trace. */
  record Unrelated(String reason) implements Recognition {}

  /** What {@link #recognize} found. */
  sealed interface Recognition {}
}
