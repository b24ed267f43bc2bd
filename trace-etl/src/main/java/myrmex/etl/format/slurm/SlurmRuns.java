package myrmex.etl.format.slurm;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import myrmex.etl.derive.Digest;
import myrmex.etl.derive.NodeSeries;
import myrmex.etl.derive.Periods;
import myrmex.etl.format.slurm.sacct.JobId;
import myrmex.etl.format.slurm.sacct.SacctRecord;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TableReducer;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.parquet.io.api.Binary;

/** Turns the records of each job id, and of each array's groups, into rows of the common tables. */
final class SlurmRuns extends TableReducer {
  /** The ids of each period but the last, by {@link #hashOf}. */
  static final Table CLOSED =
      new Table("_closed_jobs", List.of(Column.required("job", Column.Kind.LONG)));

  /** Ends the key of an array's groups. */
  private static final String GROUPS = "_[";

  private final Map<List<Object>, Table> tablesOfPeriod = new HashMap<>();
  private Periods periods = Periods.WHOLE;

  @SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
  private DumpSet dumps;

  /** That of the current id. */
  private long period;

  SlurmRuns() {
    super(
        Count.JOBS_NEVER_RAN,
        Count.JOBS_NOT_ENDED,
        Count.JOBS_WAITING,
        Count.STALE_STARTS,
        Count.JOBS_WITHOUT_PROCESSORS,
        Count.RUNS_WITH_FIRST_HOST_CPU_ONLY,
        Count.REPEATED_RECORDS);
  }

  @Override
  protected void setup(Context task) {
    periods = Periods.of(task.getConfiguration());
    dumps = TaskSetting.get(task.getConfiguration(), DumpSet.class);
  }

  @Override
  protected Table table() {
    return Periods.table(JobRuns.TABLE, periods.last());
  }

  /** The keys of the calls that get a record: its own first, and then its array's. */
  static List<String> keysOf(Row record, DumpSet dumps) {
    String prefix = dumps.prefixOf(record);
    String id = record.getString(SacctRecord.ID);
    String array = JobId.arrayOf(id);
    if (JobId.isGroup(id) || record.getBoolean(SacctRecord.DEPARTURE)) {
      return List.of(prefix + array + GROUPS);
    }
    return array.isEmpty() || !record.isNull(SacctRecord.STEP)
        ? List.of(prefix + id)
        : List.of(prefix + id, prefix + array + GROUPS);
  }

  static long hashOf(String key) {
    return new Digest().add(Binary.fromString(key)).value();
  }

  @Override
  protected void reduce(SortKey key, Iterable<Row> rows, Context out)
      throws IOException, InterruptedException {
    String name = key.groupTexts().get(0);
    List<SacctRecord> records = new ArrayList<>();
    List<WaitingArray.Departure> departures = new ArrayList<>();
    long asOf = 0;
    for (Row row : rows) {
      SacctRecord record = new SacctRecord(row);
      if (!row.getBoolean(SacctRecord.DEPARTURE)) {
        records.add(new SacctRecord(row.copy()));
      } else if (records.isEmpty()) {
        return;
      } else {
        departures.add(
            new WaitingArray.Departure(JobId.taskOf(record.id()), record.submit(), record.asOf()));
      }
      asOf = Math.max(asOf, record.asOf());
    }
    period = periods.holding(asOf * SeriesGrid.SECOND);
    if (name.endsWith(GROUPS)) {
      writeArray(WaitingArray.restsOf(records, departures), out);
    } else {
      writeJobs(SlurmHistory.of(records), out);
    }
    saveState(name, records, departures, out);
  }

  private void saveState(
      String name, List<SacctRecord> records, List<WaitingArray.Departure> departures, Context out)
      throws IOException, InterruptedException {
    long[] cuts = periods.cuts();
    for (int cut = 0; cut < cuts.length && cuts[cut] <= period; cut++) {
      for (SacctRecord record : records) {
        if (record.asOf() * SeriesGrid.SECOND < cuts[cut]) {
          write(SacctRecord.CARRIED, periods.endedBy(cut), record.row(), out);
        }
      }
      for (WaitingArray.Departure departure : departures) {
        if (departure.asOf() * SeriesGrid.SECOND < cuts[cut]) {
          write(SacctRecord.CARRIED, periods.endedBy(cut), departure.row(records.get(0)), out);
        }
      }
    }
    if (period != periods.last()) {
      Row closed = new Row(CLOSED);
      closed.setLong(0, hashOf(name));
      write(CLOSED, period, closed, out);
    }
  }

  private void write(Table table, long of, Row row, Context out)
      throws IOException, InterruptedException {
    List<Object> key = List.of(table.name(), table.footer(), of);
    out.write(tablesOfPeriod.computeIfAbsent(key, unused -> Periods.table(table, of)), row);
  }

  private void writeArray(List<WaitingArray.Rest> rests, Context out)
      throws IOException, InterruptedException {
    if (rests.stream().anyMatch(rest -> rest.group().isOpen())) {
      period = periods.last();
    }
    for (WaitingArray.Rest rest : rests) {
      writeUnstarted(rest.group().id(), rest.group(), rest.jobs(), out);
    }
  }

  private void writeUnstarted(String id, SacctRecord record, long jobs, Context out)
      throws IOException, InterruptedException {
    write(JobRuns.UNSTARTED, period, dumps.unstarted(id, record, jobs), out);
    count(period, dumps.stillWaits(record) ? Count.JOBS_WAITING : Count.JOBS_NEVER_RAN, jobs);
  }

  private void writeJobs(SlurmHistory history, Context out)
      throws IOException, InterruptedException {
    List<SlurmStay> stays = history.stays();
    if (!stays.isEmpty() && !stays.get(stays.size() - 1).hasEnded()) {
      period = periods.last();
    }
    count(period, Count.REPEATED_RECORDS, history.repeats());
    int job = 1;
    int run = 0;
    for (int i = 0; i < stays.size(); i++) {
      SlurmStay stay = stays.get(i);
      String id = stay.first().id() + (job > 1 ? "#" + job : "");
      boolean requeued = history.isRequeued(i);
      if (!stay.first().hasStarted()) {
        writeUnstarted(id, stay.first(), 1, out);
      } else if (stay.first().row().isNull(SacctRecord.CPUS)) {
        count(period, Count.JOBS_WITHOUT_PROCESSORS, 1);
      } else if (stay.hasEnded()) {
        write(JobRuns.TABLE, period, stay.run(id, run++, requeued, dumps), out);
        for (Row allocation : stay.allocations(id, Double.NaN, false, dumps)) {
          write(Allocations.TABLE, period, allocation, out);
        }
        count(period, Count.RUNS_WITH_FIRST_HOST_CPU_ONLY, stay.hasFirstHostCpuOnly() ? 1 : 0);
      } else {
        writeOpen(id, stay, i == stays.size() - 1 && stay.stillRuns(dumps), out);
      }
      if (requeued) {
        stays.get(i + 1).requeueAt(stay.last().end());
      } else {
        job++;
        run = 0;
      }
    }
  }

  /** A job that is gone without an end held its cores until a dump last showed it. */
  private void writeOpen(String id, SlurmStay stay, boolean runs, Context out)
      throws IOException, InterruptedException {
    boolean holdsCores = runs && !stay.isSuspended();
    double until = holdsCores ? (double) dumps.end() : stay.lastSeen();
    Table table = runs ? NodeSeries.OPEN_ALLOCATIONS : Allocations.TABLE;
    for (Row allocation : stay.allocations(id, until, holdsCores, dumps)) {
      write(table, period, allocation, out);
    }
    if (runs) {
      write(JobRuns.RUNNING, period, stay.running(id, until, dumps), out);
    }
    count(period, Count.JOBS_NOT_ENDED, 1);
    count(period, Count.STALE_STARTS, runs ? 0 : 1);
  }

  /** Keys a record by its id, and then by its time and place. Departures come last. */
  static final class ByJob extends Mapper<LongWritable, Row, SortKey, Row> {
    private final SortKey key = new SortKey();

    @Override
    public void run(Mapper<LongWritable, Row, SortKey, Row>.Context task)
        throws IOException, InterruptedException {
      DumpSet dumps = TaskSetting.get(task.getConfiguration(), DumpSet.class);
      long from = Periods.of(task.getConfiguration()).start();
      boolean carried = RowInput.tableOf(task.getInputSplit()).equals(SacctRecord.CARRIED.name());
      while (task.nextKeyValue()) {
        Row row = task.getCurrentValue();
        SacctRecord record = new SacctRecord(row);
        long place = task.getCurrentKey().get();
        if (!carried) {
          row.setLong(
              SacctRecord.AS_OF, record.isOpen() ? dumps.endOfDumpAt(place) : (long) record.end());
          if (record.asOf() * SeriesGrid.SECOND < from) {
            continue;
          }
        }
        List<String> keys = keysOf(row, dumps);
        write(keys.get(0), row, place, task);
        if (keys.size() > 1 && !carried) {
          WaitingArray.Departure departure =
              new WaitingArray.Departure(JobId.taskOf(record.id()), record.submit(), record.asOf());
          write(keys.get(1), departure.row(record), place, task);
        }
      }
    }

    private void write(
        String name, Row row, long place, Mapper<LongWritable, Row, SortKey, Row>.Context task)
        throws IOException, InterruptedException {
      key.clear().add(Binary.fromString(name)).endPartition().endGroup();
      long time =
          row.getBoolean(SacctRecord.DEPARTURE) ? Long.MAX_VALUE : row.getLong(SacctRecord.AS_OF);
      task.write(key.add(time).add(place), row);
    }
  }
}
