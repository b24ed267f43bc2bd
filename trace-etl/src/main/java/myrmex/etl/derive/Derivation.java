package myrmex.etl.derive;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import myrmex.etl.mapreduce.JobRunner;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TableOutput;
import myrmex.etl.mapreduce.TableReducer;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Builds common tables from the raw ones in a folder, each with one secondary sort. */
public final class Derivation {
  public static final long DEFAULT_STEP_SECONDS = 300;

  private static final long ROWS_PER_REDUCER = 500_000;
  private static final int MOST_REDUCERS = 2000;

  /** Each partition of the series costs every append a task, and every period a file. */
  private static final int USUAL_PARTITIONS = 8;

  private static final long ROWS_PER_FURTHER_PARTITION = 20_000_000;

  private final Dataset tables;
  private final JobRunner runner;
  private final Path scratch;
  private final OptionalLong givenStep;
  private final Checkpoints checkpoints;
  private final Map<String, Long> counts = new LinkedHashMap<>();
  private JobLog jobLog = JobLog.OF_ENDS;
  private int outputs;

  public Derivation(
      Dataset tables,
      JobRunner runner,
      Path scratch,
      OptionalLong givenStep,
      Checkpoints checkpoints) {
    this.tables = tables;
    this.runner = runner;
    this.scratch = scratch;
    this.givenStep = givenStep;
    this.checkpoints = checkpoints;
  }

  /** The raw tables. */
  public Dataset tables() {
    return tables;
  }

  public Checkpoints checkpoints() {
    return checkpoints;
  }

  /** The step of the series in seconds: the user's, or else this one. */
  public long stepOr(long ownSeconds) {
    return givenStep.orElse(ownSeconds);
  }

  /** That of a job log's series. All its files have the same columns. */
  public SeriesGrid jobGrid() {
    return SeriesGrid.ofSeconds(stepOr(DEFAULT_STEP_SECONDS), 0, SeriesKind.JOB_LOG_METRICS);
  }

  /** Tells {@link LoadSeries} what the common tables of a job log do not show. */
  public void describe(JobLog log) {
    jobLog = log;
  }

  JobLog jobLog() {
    return jobLog;
  }

  public boolean hasGivenStep() {
    return givenStep.isPresent();
  }

  /** The counts that belong to no period, by their keys in the summary. */
  public Map<String, Long> counts() {
    return counts;
  }

  /** Those, and the counts of all periods. */
  public Map<String, Long> allCounts() {
    Map<String, Long> all = new LinkedHashMap<>(counts);
    checkpoints.totals().forEach((key, count) -> all.merge(key, count, Long::sum));
    return all;
  }

  /** A new folder for files that are not yet in the dataset. */
  public Dataset scratch(String name) {
    return new Dataset(tables.conf(), new Path(scratch, name + "-" + outputs++));
  }

  /** A job that builds a table of this name. It may be given more settings before it is run. */
  public Job job(
      String table,
      List<RowInput.Part> input,
      Class<? extends Mapper<LongWritable, Row, SortKey, Row>> mapper,
      Class<? extends TableReducer> reducer)
      throws IOException {
    Job job = runner.newJob(table);
    RowInput.configure(job, input);
    job.setMapperClass(mapper);
    SortKey.sortBy(job);
    job.setReducerClass(reducer);
    job.setOutputFormatClass(TableOutput.class);
    FileOutputFormat.setOutputPath(job, scratch(table).root());
    long rows = input.stream().mapToLong(part -> part.file().rows()).sum();
    long reducers = Math.min(MOST_REDUCERS, 1 + rows / ROWS_PER_REDUCER);
    boolean partitioned = table.equals(SeriesGrid.TABLE) && !checkpoints.cuts().isEmpty();
    if (partitioned) {
      reducers = Math.min(reducers, USUAL_PARTITIONS + rows / ROWS_PER_FURTHER_PARTITION);
    }
    runner.suggest(job, MRJobConfig.NUM_REDUCES, reducers);
    job.setNumReduceTasks(Math.max(1, job.getNumReduceTasks()));
    if (partitioned && checkpoints.partitions() > 0) {
      job.setNumReduceTasks(checkpoints.partitions());
    } else if (partitioned) {
      checkpoints.setPartitions(job.getNumReduceTasks());
    }
    // The reducers need little memory, so what the shuffle holds need not go to disk first.
    runner.suggest(job, MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 0.5);
    return job;
  }

  /** Runs a job, and returns the folder that holds its tables. */
  public Dataset runAside(Job job) throws IOException, InterruptedException {
    runner.run(job);
    return new Dataset(tables.conf(), FileOutputFormat.getOutputPath(job));
  }

  /** Runs a job whose table has no periods, and moves that table in. */
  public void run(Job job) throws IOException, InterruptedException {
    checkpoints.discard("those of this format have no checkpoints");
    checkpoints.announceWhole();
    Dataset built = runAside(job);
    tables.adopt(built.root());
    built.scan(
        TableReducer.COUNTS, row -> counts.merge(row.getString(0), row.getLong(1), Long::sum));
  }

  /** Adds some tables of a job's output, and its counts, to the periods of the dataset. */
  public void keep(Dataset built, String... names) throws IOException {
    for (String table : names) {
      built.files(table).forEach(checkpoints::add);
    }
    built.scan(
        TableReducer.COUNTS,
        row -> {
          if (row.isNull(2)) {
            counts.merge(row.getString(0), row.getLong(1), Long::sum);
          } else {
            checkpoints.count(row.getLong(2), row.getString(0), row.getLong(1));
          }
        });
  }
}
