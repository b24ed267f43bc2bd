package myrmex.etl.format.series.resample;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.DataInput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import myrmex.etl.derive.Checkpoints;
import myrmex.etl.derive.Periods;
import myrmex.etl.derive.StateText;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TableReducer;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Column;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import org.apache.hadoop.io.DataOutputBuffer;

/**
 * Finds the {@link Stretches} of every series and metric, as a table that is not kept. Metrics are
 * numbered as in {@link SampleTimes}. Each series also has a row without a metric, with its labels.
 */
final class StepSurvey extends TableReducer {
  static final Table TABLE =
      withLabels(
          "stretches",
          Column.required("series", Column.Kind.TEXT),
          Column.optional("metric", Column.Kind.LONG),
          Column.required("from_us", Column.Kind.LONG),
          Column.optional("length_s", Column.Kind.LONG),
          Column.optional("step_s", Column.Kind.LONG),
          Column.optional("phase_s", Column.Kind.LONG),
          Column.optional("regular", Column.Kind.BOOLEAN),
          Column.optional("samples", Column.Kind.LONG));

  /** What is known of each series at a cut. */
  static final Table STATE =
      withLabels(
          Checkpoints.STATE_PREFIX + "steps",
          Column.required("series", Column.Kind.TEXT),
          Column.required("state", Column.Kind.TEXT));

  static final int NAME = TABLE.indexOf("series");
  static final int METRIC = TABLE.indexOf("metric");
  static final int FROM = TABLE.indexOf("from_us");
  static final int LENGTH = TABLE.indexOf("length_s");
  static final int FIRST_LABEL = TABLE.indexOf(SeriesGrid.LABELS.get(0));
  static final int FIRST_LABEL_OF_STATE = STATE.indexOf(SeriesGrid.LABELS.get(0));
  private static final int STEP = TABLE.indexOf("step_s");
  private static final int PHASE = TABLE.indexOf("phase_s");
  private static final int REGULAR = TABLE.indexOf("regular");
  private static final int SAMPLES = TABLE.indexOf("samples");

  private Periods periods = Periods.WHOLE;
  private int metrics;

  private static Table withLabels(String name, Column... first) {
    Stream<Column> labels =
        SeriesGrid.LABELS.stream().map(label -> Column.optional(label, Column.Kind.TEXT));
    return new Table(name, Stream.concat(Stream.of(first), labels).toList());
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
    periods = Periods.of(task.getConfiguration());
  }

  @Override
  protected void reduce(SortKey key, Iterable<Row> records, Context out)
      throws IOException, InterruptedException {
    OneSeries series = new OneSeries(key.groupTexts().get(0), out);
    long block = Long.MIN_VALUE;
    for (Row record : records) {
      if (SampleTimes.isState(record)) {
        series.resume(record);
        continue;
      }
      if (SampleTimes.blockOf(record) != block) {
        block = SampleTimes.blockOf(record);
        series.advanceTo(SampleTimes.startOf(block));
      }
      series.take(record);
    }
    series.advanceTo(Long.MAX_VALUE);
    series.finish();
  }

  private final class OneSeries {
    private final String name;
    private final Context out;
    private final List<Stretches> ofMetric =
        Stream.generate(Stretches::new).limit(metrics).toList();

    /** For each metric, the times of the current block. */
    private final List<LongArrayList> times =
        Stream.generate(LongArrayList::new).limit(metrics).toList();

    private final String[] labels = new String[SeriesGrid.LABELS.size()];
    private final long[] labelTimes = new long[labels.length];
    private long first = Long.MAX_VALUE;
    private int nextCut;

    OneSeries(String name, Context out) {
      this.name = name;
      this.out = out;
      Arrays.fill(labels, "");
      Arrays.fill(labelTimes, Long.MAX_VALUE);
    }

    void resume(Row record) throws IOException {
      DataInput state = SampleTimes.stateOf(record);
      first = StateText.read(state);
      for (Stretches stretches : ofMetric) {
        stretches.resume(state);
      }
      label(record, first);
    }

    void take(Row record) {
      long earliest = SampleTimes.unpack(record, times);
      first = Math.min(first, earliest);
      label(record, earliest);
    }

    /** The earliest label counts, and of those at one time the first in the alphabet. */
    private void label(Row record, long time) {
      for (int i = 0; i < labels.length; i++) {
        String label = record.getString(SampleTimes.FIRST_LABEL + i);
        if (!label.isEmpty()
            && (time < labelTimes[i]
                || (time == labelTimes[i] && label.compareTo(labels[i]) < 0))) {
          labels[i] = label;
          labelTimes[i] = time;
        }
      }
    }

    /** Adds the current block's times in order, and saves the state at each cut up to this time. */
    void advanceTo(long time) throws IOException, InterruptedException {
      times.forEach(list -> list.unstableSort(null));
      for (; nextCut < periods.cuts().length && periods.cuts()[nextCut] <= time; nextCut++) {
        long cut = periods.cuts()[nextCut];
        addBefore(cut);
        if (first < cut) {
          out.write(Periods.table(STATE, periods.endedBy(nextCut)), stateAt(cut));
        }
      }
      addBefore(Long.MAX_VALUE);
    }

    private void addBefore(long limit) {
      for (int metric = 0; metric < metrics; metric++) {
        LongArrayList list = times.get(metric);
        int added = 0;
        while (added < list.size() && list.getLong(added) < limit) {
          ofMetric.get(metric).add(list.getLong(added++));
        }
        list.removeElements(0, added);
      }
    }

    private Row stateAt(long cut) throws IOException {
      DataOutputBuffer state = new DataOutputBuffer();
      StateText.write(state, first);
      for (Stretches stretches : ofMetric) {
        stretches.save(state);
      }
      Row row = new Row(STATE);
      row.setText(0, name);
      row.setText(1, StateText.of(state));
      for (int i = 0; i < labels.length; i++) {
        row.setText(FIRST_LABEL_OF_STATE + i, labelTimes[i] < cut ? labels[i] : "");
      }
      return row;
    }

    void finish() throws IOException, InterruptedException {
      Row row = new Row(TABLE);
      row.setText(NAME, name);
      row.setLong(FROM, first);
      for (int i = 0; i < labels.length; i++) {
        row.setText(FIRST_LABEL + i, labels[i]);
      }
      out.write(TABLE, row);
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
}
