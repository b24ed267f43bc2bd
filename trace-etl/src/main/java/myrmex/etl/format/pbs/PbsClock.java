package myrmex.etl.format.pbs;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import org.apache.hadoop.conf.Configuration;

/**
 * Tells when a record was written. Its stamp is local time without a zone, so the offset from UTC
 * comes from the records around it that have both a stamp and an epoch.
 */
final class PbsClock {
  /** The first columns of a row that {@link #timeOf} is given. */
  static final Table COLUMNS = PbsParser.TABLE.select("logged", "type", "start_s", "end_s");

  private static final int STAMP = COLUMNS.indexOf("logged");
  private static final int TYPE = COLUMNS.indexOf("type");
  private static final int START = COLUMNS.indexOf("start_s");
  private static final int END = COLUMNS.indexOf("end_s");

  private static final String SETTING = "myrmex.pbs.offsets";
  private static final long QUARTER_HOUR = 900;
  private static final long LARGEST_OFFSET = 14 * 3600;

  /** A stamp may be this many seconds from the epoch in its own record. */
  private static final long LARGEST_DELAY = 30;

  /** The offset in seconds, from each place among the records at which it changes. */
  private final NavigableMap<Long, Long> offsets = new TreeMap<>();

  private PbsClock() {}

  static PbsClock of(Dataset tables) throws IOException {
    PbsClock clock = new PbsClock();
    LongList stampsSinceKnown = new LongArrayList();
    long[] place = {0};
    tables.scan(
        COLUMNS,
        record -> {
          double stamp = stampOf(record);
          stampsSinceKnown.add((long) stamp);
          double ahead = stamp - epochOf(record);
          long offset = QUARTER_HOUR * Math.round(ahead / QUARTER_HOUR);
          if (Math.abs(ahead - offset) <= LARGEST_DELAY && Math.abs(offset) <= LARGEST_OFFSET) {
            clock.learn(offset, place[0], stampsSinceKnown);
            stampsSinceKnown.removeElements(0, stampsSinceKnown.size() - 1);
          }
          place[0]++;
        });
    return clock;
  }

  /** The stamps run from the last record with a known offset to the one at this place. */
  private void learn(long offset, long place, LongList stamps) {
    if (offsets.isEmpty()) {
      offsets.put(0L, offset);
    } else if (offsets.lastEntry().getValue() != offset) {
      offsets.put(place - (stamps.size() - 1) + firstAfterChange(stamps), offset);
    }
  }

  /** The clocks changed where the stamps go back, or else in their longest pause. */
  private static int firstAfterChange(LongList stamps) {
    int first = 1;
    for (int i = 1; i < stamps.size(); i++) {
      long pause = stamps.getLong(i) - stamps.getLong(i - 1);
      if (pause < 0) {
        return i;
      }
      first = pause > stamps.getLong(first) - stamps.getLong(first - 1) ? i : first;
    }
    return first;
  }

  /** Epoch seconds, or NaN if the log does not tell. */
  double timeOf(Row record, long place) {
    double epoch = epochOf(record);
    if (!Double.isNaN(epoch)) {
      return epoch;
    }
    Map.Entry<Long, Long> offset = offsets.floorEntry(place);
    return offset == null ? Double.NaN : stampOf(record) - offset.getValue();
  }

  private static double epochOf(Row record) {
    double epoch =
        switch (record.getString(TYPE)) {
          case "S" -> record.getDoubleOrNaN(START);
          case "E", "R" -> record.getDoubleOrNaN(END);
          default -> Double.NaN;
        };
    return epoch < PbsParser.YEAR_2200 ? epoch : Double.NaN;
  }

  /** The stamp as if it were UTC, or NaN if there is no such date. */
  private static double stampOf(Row record) {
    int[] fields = new int[7];
    int field = 0;
    for (byte character : record.getText(STAMP).getBytesUnsafe()) {
      if (character < '0' || character > '9') {
        field++;
      } else {
        fields[field] = 10 * fields[field] + character - '0';
      }
    }
    try {
      return (double)
          LocalDateTime.of(fields[2], fields[0], fields[1], fields[3], fields[4], fields[5])
              .toEpochSecond(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      return Double.NaN;
    }
  }

  void storeIn(Configuration conf) {
    conf.set(
        SETTING,
        offsets.entrySet().stream()
            .map(change -> change.getKey() + "," + change.getValue())
            .collect(Collectors.joining(",")));
  }

  static PbsClock from(Configuration conf) {
    PbsClock clock = new PbsClock();
    String[] numbers = conf.getTrimmedStrings(SETTING);
    for (int i = 0; i < numbers.length; i += 2) {
      clock.offsets.put(Long.parseLong(numbers[i]), Long.parseLong(numbers[i + 1]));
    }
    return clock;
  }
}
