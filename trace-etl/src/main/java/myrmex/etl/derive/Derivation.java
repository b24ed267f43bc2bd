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

  private final Dataset tables;
  private final JobRunner runner;
  private final Path scratch;
  private final OptionalLong givenStep;
  private final Map<String, Long> counts = new LinkedHashMap<>();

  public Derivation(Dataset tables, JobRunner runner, Path scratch, OptionalLong givenStep) {
    this.tables = tables;
    this.runner = runner;
    this.scratch = scratch;
    this.givenStep = givenStep;
  }

  public Dataset tables() {
    return tables;
  }

  /** The step of the series in seconds: the user's, or else this one. */
  public long stepOr(long ownSeconds) {
    return givenStep.orElse(ownSeconds);
  }

  public boolean hasGivenStep() {
    return givenStep.isPresent();
  }

  /** What the reducers have counted, by its key in the summary. */
  public Map<String, Long> counts() {
    return counts;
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
    FileOutputFormat.setOutputPath(job, new Path(scratch, table));
    long rows = input.stream().mapToLong(part -> part.file().rows()).sum();
    runner.suggest(
        job, MRJobConfig.NUM_REDUCES, Math.min(MOST_REDUCERS, 1 + rows / ROWS_PER_REDUCER));
    job.setNumReduceTasks(Math.max(1, job.getNumReduceTasks()));
    // The reducers need little memory, so what the shuffle holds need not go to disk first.
    runner.suggest(job, MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 0.5);
    return job;
  }

  /** Runs a job whose table is only needed by the next, and returns the folder that holds it. */
  public Dataset runAside(Job job) throws IOException, InterruptedException {
    runner.run(job);
    return new Dataset(tables.conf(), FileOutputFormat.getOutputPath(job));
  }

  /** Runs a job, and moves its table in. */
  public void run(Job job) throws IOException, InterruptedException {
    Dataset built = runAside(job);
    tables.adopt(built.root());
    built.scan(
        TableReducer.COUNTS, row -> counts.merge(row.getString(0), row.getLong(1), Long::sum));
  }
}
