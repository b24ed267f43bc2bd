package myrmex.etl.format.pbs;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import myrmex.etl.derive.FileCoverage;
import myrmex.etl.derive.LogCoverage;
import myrmex.etl.derive.Periods;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.TableFile;

/**
 * When the records of a log were written, file by file. An append reads only the files at its end
 * to bring this up to date.
 *
 * @param files those of {@code pbs_records}, in order
 */
record PbsTimeline(PbsClock clock, List<FileTimes> files) {
  static final PbsTimeline EMPTY = new PbsTimeline(new PbsClock(new TreeMap<>()), List.of());

  /** Between two days with so many records, a day is not without any. */
  private static final long BUSY_RECORDS = 20;

  /**
   * The times of one file's records, in microseconds.
   *
   * @param first later than {@code last} if it has none
   */
  record FileTimes(long first, long last, LogCoverage coverage) {}

  /**
   * A new timeline.
   *
   * @param firstChange the earliest time of a record that has come, gone or been dated anew
   */
  record Update(PbsTimeline timeline, long firstChange) {}

  /** The timeline of these files, so many of which at the start are those of this one. */
  Update update(Dataset tables, List<RowInput.Part> parts, int unchanged) throws IOException {
    // Only the records after the last one that shows the clock's offset can get another date.
    int kept = unchanged;
    long anchor = -1;
    while (anchor < 0 && kept > 0) {
      anchor = PbsClock.lastAnchorIn(tables, parts.get(--kept));
    }
    PbsClock next = clock.continuedFrom(anchor, tables, parts.subList(kept, parts.size()));
    List<FileTimes> times = new ArrayList<>(files.subList(0, kept));
    LongSummaryStatistics changes = new LongSummaryStatistics();
    for (RowInput.Part part : parts.subList(kept, parts.size())) {
      PbsClock earlier = times.size() < unchanged ? clock : next;
      times.add(timesOf(tables, part, next, earlier, changes));
    }
    for (List<FileTimes> version : List.of(files, times)) {
      version.subList(unchanged, version.size()).forEach(file -> changes.accept(file.first()));
    }
    return new Update(new PbsTimeline(next, times), changes.getMin());
  }

  private static FileTimes timesOf(
      Dataset tables, RowInput.Part part, PbsClock clock, PbsClock earlier, LongConsumer changes)
      throws IOException {
    LogCoverage.Builder coverage = new LogCoverage.Builder();
    LongSummaryStatistics span = new LongSummaryStatistics();
    long[] place = {part.firstPlace()};
    tables.scan(
        List.of(part.file()),
        PbsClock.COLUMNS,
        record -> {
          // A record without a date counts as 0, which is never later than the date that it gets.
          long time = (long) clock.timeOf(record, place[0]);
          long before = earlier.equals(clock) ? time : (long) earlier.timeOf(record, place[0]);
          place[0]++;
          span.accept(time * SeriesGrid.SECOND);
          if (time != before) {
            changes.accept(Math.min(time, before) * SeriesGrid.SECOND);
          }
          if (time > 0) {
            // A job that starts in the log's last second runs in that second.
            coverage.add(time + (record.getString(PbsRecord.TYPE).equals("S") ? 1 : 0));
          }
        });
    return new FileTimes(span.getMin(), span.getMax(), coverage.build());
  }

  LogCoverage coverage() {
    LogCoverage.Builder all = new LogCoverage.Builder();
    files.forEach(file -> all.add(file.coverage()));
    return all.build();
  }

  /**
   * The days whose files are missing. A server need not write one for a day without a record, so
   * that shows only between busy days.
   */
  FileCoverage missingDays(List<TableFile> raw, SeriesGrid grid) {
    TreeMap<LocalDate, Integer> byDate = new TreeMap<>();
    List<FileCoverage.Window> gaps = new ArrayList<>();
    for (int i = 0; i < raw.size(); i++) {
      int file = i;
      FileCoverage.dateOf(raw.get(i).source()).ifPresent(date -> byDate.put(date, file));
    }
    byDate.forEach(
        (date, before) -> {
          Map.Entry<LocalDate, Integer> after = byDate.higherEntry(date);
          if (after == null
              || after.getKey().equals(date.plusDays(1))
              || Math.min(raw.get(before).rows(), raw.get(after.getValue()).rows())
                  < BUSY_RECORDS) {
            return;
          }
          long from = files.get(before).last();
          long to = files.get(after.getValue()).first();
          if (files.stream().noneMatch(file -> file.first() < to && file.last() > from)) {
            gaps.add(new FileCoverage.Window(from / SeriesGrid.SECOND, to / SeriesGrid.SECOND));
          }
        });
    return FileCoverage.ofGaps(gaps, grid);
  }

  Periods periods(List<RowInput.Part> parts) {
    return Periods.covering(
        files.stream().mapToLong(FileTimes::first).min().orElseThrow(),
        files.stream().mapToLong(FileTimes::last).max().orElseThrow(),
        Periods.DAY,
        parts.stream().mapToLong(part -> part.file().rows()).sum());
  }

  /** Those of the files that have a record from this time on. */
  List<RowInput.Part> partsFrom(long time, List<RowInput.Part> parts) {
    return IntStream.range(0, parts.size())
        .filter(i -> files.get(i).last() >= time)
        .mapToObj(parts::get)
        .toList();
  }
}
