package myrmex.etl.format.swf;

import java.io.IOException;
import java.util.List;
import myrmex.etl.derive.Derivation;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Table;
import org.apache.hadoop.mapreduce.Job;

/** Builds the job runs from the jobs of an SWF log. */
final class SwfDerivation {
  private SwfDerivation() {}

  static void derive(Derivation derivation) throws IOException, InterruptedException {
    Table raw = SwfParser.TABLE;
    List<RowInput.Part> jobs = RowInput.partsOf(derivation.tables(), raw.name(), raw.columnNames());
    Job runs = derivation.job(JobRuns.NAME, jobs, SwfRuns.ByJob.class, SwfRuns.class);
    SwfLogStarts.store(jobs, runs.getConfiguration());
    derivation.run(runs);
  }
}
