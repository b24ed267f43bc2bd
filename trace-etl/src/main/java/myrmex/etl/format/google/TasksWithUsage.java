package myrmex.etl.format.google;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.table.Row;
import myrmex.etl.table.TableReader;
import org.apache.hadoop.conf.Configuration;

/**
 * A Bloom filter for the join of usage and events. Only a task with usage gets a series, so the
 * labels of the others need not be shuffled. That pays for a slice with more events than usage.
 *
 * @param absent a bit for each hash that no task with usage has
 */
record TasksWithUsage(BitSet absent) implements Serializable {
  private static final int BITS = 1 << 18;

  /** The filter of all the usage that one job reads, whose columns are those of GoogleSeries. */
  static TasksWithUsage among(List<RowInput.Part> usage, Configuration conf) throws IOException {
    BitSet absent = new BitSet();
    // More rows could fill the filter, and the driver would read them for nothing.
    if (usage.stream().mapToLong(part -> part.file().rows()).sum() <= BITS) {
      absent.set(0, BITS);
      Row task = new Row(2);
      for (RowInput.Part part : usage) {
        List<String> ids = part.columns().subList(GoogleSeries.JOB, GoogleSeries.TASK + 1);
        try (TableReader rows = new TableReader(conf, part.path(), ids)) {
          while (rows.next(task)) {
            absent.clear(hash(task.getLong(0), task.getLong(1)));
          }
        }
      }
    }
    return new TasksWithUsage(absent);
  }

  boolean mayInclude(long job, long task) {
    return !absent.get(hash(job, task));
  }

  private static int hash(long job, long task) {
    return (int) HashCommon.mix(HashCommon.mix(job) + task) & (BITS - 1);
  }
}
