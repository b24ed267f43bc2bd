package myrmex.etl.format.swf;

import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableReader;
import org.apache.hadoop.conf.Configuration;

/**
 * The {@code UnixStartTime} of files that have no header. Where a log was cut into parts, only the
 * first has one, and it holds for each next file whose jobs and times go on from there.
 */
final class SwfLogStarts {
  private static final String SETTING = "myrmex.swf.log_starts";
  private static final Table COLUMNS = SwfParser.TABLE.select("job", "submit_s", "unix_start_s");
  private static final int JOB = COLUMNS.indexOf("job");
  private static final int SUBMIT = COLUMNS.indexOf("submit_s");
  private static final int UNIX_START = COLUMNS.indexOf("unix_start_s");

  /** By the place of each file's first line. */
  private final NavigableMap<Long, Long> starts = new TreeMap<>();

  SwfLogStarts(Configuration conf) {
    String[] numbers = conf.getTrimmedStrings(SETTING);
    for (int i = 0; i < numbers.length; i += 2) {
      starts.put(Long.parseLong(numbers[i]), Long.parseLong(numbers[i + 1]));
    }
  }

  static void store(Iterable<RowInput.Part> files, Configuration conf) throws IOException {
    StringJoiner numbers = new StringJoiner(",");
    Row previous = new Row(COLUMNS);
    for (RowInput.Part file : files) {
      Row first = new Row(COLUMNS);
      try (TableReader lines = new TableReader(conf, file.path(), COLUMNS.columnNames())) {
        if (!lines.next(first)) {
          continue;
        }
      }
      if (first.isNull(UNIX_START)
          && first.getLong(JOB) > previous.getLong(JOB)
          && !(first.getDoubleOrNaN(SUBMIT) < previous.getDouble(SUBMIT))) {
        first.copy(UNIX_START, previous, UNIX_START);
      }
      numbers.add(file.firstPlace() + "," + first.getLong(UNIX_START));
      previous = first;
    }
    conf.set(SETTING, numbers.toString());
  }

  /** For the line at this place; 0 if it is unknown. */
  long at(long place) {
    Map.Entry<Long, Long> start = starts.floorEntry(place);
    return start == null ? 0 : start.getValue();
  }
}
