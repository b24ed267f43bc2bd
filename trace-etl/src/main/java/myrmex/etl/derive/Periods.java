package myrmex.etl.derive;

import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.io.Serializable;
import java.util.Arrays;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * The periods into which a derivation divides its output, so that an append can keep the early
 * ones. A position is a time in microseconds, or for SWF a job's number. A period is known by the
 * position at which it starts.
 *
 * @param start of the first period
 * @param cuts the starts of the others, in order
 */
public record Periods(long start, long[] cuts) implements Serializable {
  /** The start of a dataset's first period. */
  public static final long BEGINNING = Long.MIN_VALUE;

  public static final long DAY = 86_400 * SeriesGrid.SECOND;

  /** One period for everything. */
  public static final Periods WHOLE = new Periods(BEGINNING, new long[0]);

  static final String FOOTER_KEY = "myrmex.period";

  private static final int GROWTH = 4;

  // Less data than this is derived whole each time, and has one file for each table.
  private static final int LEAST_UNITS = 8;
  private static final long LEAST_ROWS = 200_000;

  /**
   * Periods that grow with their age. The cuts are the last four multiples of the unit, the last
   * four of 4 units, of 16 units, and so on. As the data goes on, old cuts go but none is added, so
   * old periods only ever need to be merged.
   */
  public static Periods covering(long first, long last, long unit, long rows) {
    double length = (double) last - first;
    if (length < 0 || (length < (double) LEAST_UNITS * unit && rows < LEAST_ROWS)) {
      return WHOLE;
    }
    LongSortedSet cuts = new LongAVLTreeSet();
    for (long size = unit; size < Long.MAX_VALUE / GROWTH / GROWTH; size *= GROWTH) {
      for (int back = 0; back < GROWTH; back++) {
        cuts.add((Math.floorDiv(last, size) - back) * size);
      }
    }
    return new Periods(BEGINNING, cuts.subSet(first + 1, last + 1).toLongArray());
  }

  /** With a last period that starts here, after all data. */
  public Periods endingAt(long end) {
    return new Periods(start, ArrayUtils.add(cuts, end));
  }

  /** The periods from this position on. */
  public Periods from(long position) {
    return new Periods(position, Arrays.stream(cuts).filter(cut -> cut > position).toArray());
  }

  /** The period that holds a position, or else the first. */
  public long holding(long position) {
    int found = Arrays.binarySearch(cuts, position);
    return endedBy(found >= 0 ? found + 1 : -found - 1);
  }

  /** The period before the cut with this index. */
  public long endedBy(int cut) {
    return cut == 0 ? start : cuts[cut - 1];
  }

  /** The period that the next append replaces in any case. */
  public long last() {
    return endedBy(cuts.length);
  }

  /** The table, as its files of one period describe it. */
  public static Table table(Table table, long period) {
    return period == BEGINNING ? table : table.with(FOOTER_KEY, Long.toString(period));
  }

  /** The period for which a file was written. It may since have become part of an earlier one. */
  public static long of(TableFile file) {
    return Long.parseLong(file.footer().getOrDefault(FOOTER_KEY, Long.toString(BEGINNING)));
  }

  /** Those that the driver gave a job, or else one for everything. */
  public static Periods of(Configuration job) {
    return TaskSetting.find(job, Periods.class).orElse(WHOLE);
  }
}
