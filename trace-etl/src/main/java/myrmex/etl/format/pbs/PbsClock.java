package myrmex.etl.format.pbs;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;

/**
 * Tells when a record was written. Its stamp is local time without a zone, so the offset from UTC
 * comes from the records around it that have both a stamp and an epoch: the anchors.
 *
 * @param offsets in seconds, from each place among the records at which the offset changes
 */
record PbsClock(TreeMap<Long, Long> offsets) implements Serializable {
  /** The first columns of a row that {@link #timeOf} is given. */
  static final Table COLUMNS = PbsParser.TABLE.select("logged", "type", "start_s", "end_s");

  private static final int STAMP = COLUMNS.indexOf("logged");
  private static final int TYPE = COLUMNS.indexOf("type");
  private static final int START = COLUMNS.indexOf("start_s");
  private static final int END = COLUMNS.indexOf("end_s");

  private static final long QUARTER_HOUR = 900;
  private static final long LARGEST_OFFSET = 14 * 3600;

  /** A stamp may be this many seconds from the epoch in its own record. */
  private static final long LARGEST_DELAY = 30;

  /** The place of a file's last anchor, or -1. */
  static long lastAnchorIn(Dataset tables, RowInput.Part part) throws IOException {
    long[] place = {part.firstPlace()};
    long[] anchor = {-1};
    tables.scan(
        List.of(part.file()),
        COLUMNS,
        record -> {
          anchor[0] = offsetOf(record, stampOf(record)).isPresent() ? place[0] : anchor[0];
          place[0]++;
        });
    return anchor[0];
  }

  /** This clock up to an anchor in the first of these files, and what they show from there on. */
  PbsClock continuedFrom(long anchor, Dataset tables, List<RowInput.Part> parts)
      throws IOException {
    PbsClock clock = new PbsClock(new TreeMap<>(offsets.headMap(anchor, true)));
    LongList stampsSinceAnchor = new LongArrayList();
    long[] next = {parts.get(0).firstPlace()};
    tables.scan(
        parts.stream().map(RowInput.Part::file).toList(),
        COLUMNS,
        record -> {
          long place = next[0]++;
          if (place >= anchor) {
            double stamp = stampOf(record);
            stampsSinceAnchor.add((long) stamp);
            OptionalLong offset = offsetOf(record, stamp);
            if (offset.isPresent()) {
              clock.learn(offset.getAsLong(), place, stampsSinceAnchor);
              stampsSinceAnchor.removeElements(0, stampsSinceAnchor.size() - 1);
            }
          }
        });
    return clock;
  }

  /** Empty unless the record is an anchor. */
  private static OptionalLong offsetOf(Row record, double stamp) {
    double ahead = stamp - epochOf(record);
    long offset = QUARTER_HOUR * Math.round(ahead / QUARTER_HOUR);
    return Math.abs(ahead - offset) <= LARGEST_DELAY && Math.abs(offset) <= LARGEST_OFFSET
        ? OptionalLong.of(offset)
        : OptionalLong.empty();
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
}
