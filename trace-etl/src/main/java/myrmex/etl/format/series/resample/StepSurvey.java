package myrmex.etl.format.series.resample;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.etl.derive.Derivation;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TableReducer;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Column;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import org.apache.hadoop.mapreduce.Job;

/**
 * Finds the {@link Stretches} of every series and metric, as a table that is not kept. Metrics are
 * numbered as in {@link SampleTimes}.
 */
final class StepSurvey extends TableReducer {
  static final Table TABLE =
      new Table(
          "stretches",
          List.of(
              Column.required("series", Column.Kind.TEXT),
              Column.required("metric", Column.Kind.LONG),
              Column.required("from_us", Column.Kind.LONG),
              Column.required("length_s", Column.Kind.LONG),
              Column.required("step_s", Column.Kind.LONG),
              Column.required("phase_s", Column.Kind.LONG),
              Column.required("regular", Column.Kind.BOOLEAN),
              Column.required("samples", Column.Kind.LONG)));
  static final int NAME = TABLE.indexOf("series");
  static final int METRIC = TABLE.indexOf("metric");
  static final int FROM = TABLE.indexOf("from_us");
  static final int LENGTH = TABLE.indexOf("length_s");
  private static final int STEP = TABLE.indexOf("step_s");
  private static final int PHASE = TABLE.indexOf("phase_s");
  private static final int REGULAR = TABLE.indexOf("regular");
  private static final int SAMPLES = TABLE.indexOf("samples");

  private final Row row = new Row(TABLE);
  private int metrics;

  /** Returns the folder that holds the table. */
  static Dataset run(Derivation derivation, List<RowInput.Part> samples, List<String> metrics)
      throws IOException, InterruptedException {
    Job job = derivation.job(TABLE.name(), samples, SampleTimes.class, StepSurvey.class);
    SeriesGrid.ofSeconds(0, 0, metrics).storeIn(job.getConfiguration());
    return derivation.runAside(job);
  }

  static SampleRhythm rhythmOf(Row row) {
    return new SampleRhythm(
        row.getLong(STEP), row.getLong(PHASE), row.getBoolean(REGULAR), row.getLong(SAMPLES));
  }

  @Override
  protected Table table() {
    return TABLE;
  }

  @Override
  protected void setup(Context task) {
    metrics = 2 * SeriesGrid.from(task.getConfiguration()).metrics().size();
  }

  private static void addInOrder(List<LongArrayList> times, List<Stretches> ofMetric) {
    for (int metric = 0; metric < times.size(); metric++) {
      times.get(metric).unstableSort(null);
      times.get(metric).forEach(ofMetric.get(metric)::add);
      times.get(metric).clear();
    }
  }

  @Override
  protected void reduce(SortKey key, Iterable<Row> records, Context out)
      throws IOException, InterruptedException {
    row.setText(NAME, key.groupTexts().get(0));
    List<Stretches> ofMetric = Stream.generate(Stretches::new).limit(metrics).toList();
    List<LongArrayList> times = Stream.generate(LongArrayList::new).limit(metrics).toList();
    long block = Long.MIN_VALUE;
    for (Row record : records) {
      if (SampleTimes.blockOf(record) != block) {
        block = SampleTimes.blockOf(record);
        addInOrder(times, ofMetric);
      }
      SampleTimes.unpack(record, times);
    }
    addInOrder(times, ofMetric);
    for (int metric = 0; metric < metrics; metric++) {
      for (Stretches.Stretch stretch : ofMetric.get(metric).finish()) {
        row.setLong(METRIC, metric);
        row.setLong(FROM, stretch.from());
        row.setLong(LENGTH, stretch.seconds());
        row.setLong(STEP, stretch.rhythm().step());
        row.setLong(PHASE, stretch.rhythm().phase());
        row.setBoolean(REGULAR, stretch.rhythm().regular());
        row.setLong(SAMPLES, stretch.rhythm().samples());
        out.write(TABLE, row);
      }
    }
  }
}
