package myrmex.etl;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Puts the samples of each series, in order of time, on the grid. A sample holds until the next
 * one, for at most the data's own step, so that a gap stays a gap.
 */
final class SampleSeries extends SeriesReducer {
  private static final String OWN_STEP = "myrmex.series.own-step";
  private static final long DAY = 86_400;

  /** Months differ in length, so monthly samples would drift across a grid of their own. */
  private static final long SHORTEST_MONTH = 28 * DAY;

  private static final int NAME = 0;
  private static final int TIME = 1;
  private static final int FIRST_LABEL = 2;
  private static final int FIRST_METRIC = SeriesLayout.FIXED_COLUMNS.size();

  private SampleRhythm rhythm = new SampleRhythm(1, 0);

  static void derive(Derivation derivation) throws IOException, InterruptedException {
    TableFolder tables = derivation.tables();
    List<String> columns =
        tables.files(SeriesLayout.TABLE).stream()
            .flatMap(file -> file.columns().stream())
            .distinct()
            .toList();
    SampleRhythm rhythm = SampleRhythm.of(tables);
    long step = derivation.stepOr(rhythm.step() < SHORTEST_MONTH ? rhythm.step() : DAY);
    Job job =
        derivation.job(
            SeriesGrid.TABLE,
            RowInput.partsOf(tables, SeriesLayout.TABLE, columns),
            BySeries.class,
            SampleSeries.class);
    SeriesGrid.ofSeconds(
            step,
            step == rhythm.step() ? rhythm.phase() : 0,
            columns.subList(FIRST_METRIC, columns.size()))
        .storeIn(job.getConfiguration());
    job.getConfiguration().setLong(OWN_STEP, rhythm.step());
    derivation.run(job);
  }

  @Override
  protected void setup(Context task) {
    super.setup(task);
    rhythm = new SampleRhythm(task.getConfiguration().getLong(OWN_STEP, 1), 0);
    count(Count.REPEATED_SAMPLES, 0);
  }

  @Override
  protected void reduce(SortKey key, Iterable<Row> samples, Context out)
      throws IOException, InterruptedException {
    series().begin(SeriesKind.GIVEN, key.groupTexts().get(0));
    double[] means = new double[series().grid().metrics().size()];
    int[] counts = new int[means.length];
    long time = Long.MIN_VALUE;
    for (Row sample : samples) {
      if (sample.getLong(TIME) == time) {
        count(Count.REPEATED_SAMPLES, 1);
      } else {
        if (time != Long.MIN_VALUE) {
          place(time, sample.getLong(TIME), means);
        }
        time = sample.getLong(TIME);
        Arrays.fill(means, Double.NaN);
        Arrays.fill(counts, 0);
      }
      series().label(sample, FIRST_LABEL);
      for (int i = 0; i < means.length; i++) {
        if (!sample.isNull(FIRST_METRIC + i)) {
          double value = sample.getDouble(FIRST_METRIC + i);
          means[i] = ++counts[i] == 1 ? value : means[i] + (value - means[i]) / counts[i];
        }
      }
    }
    place(time, Long.MAX_VALUE, means);
    endSeries();
    count(Count.EMPTY_SLOTS, series().emptySlots());
  }

  /** Only on a grid finer than the data does a sample fill more than its own slot. */
  private void place(long time, long next, double[] values)
      throws IOException, InterruptedException {
    SeriesGrid grid = series().grid();
    long own = rhythm.step() * SeriesGrid.SECOND;
    long length = next == Long.MAX_VALUE ? own : Math.min(own, next - time);
    long start = time;
    long nextSlot = grid.startOf(grid.slotOf(time) + 1);
    boolean early = grid.step() == own && nextSlot - time <= rhythm.earlyMicros();
    if (early && (next == Long.MAX_VALUE || next - time > own / 2)) {
      start = nextSlot;
      nextSlot += grid.step();
    }
    series()
        .add(
            start, grid.step() < own ? start + length : Math.min(start + length, nextSlot), values);
  }

  /** Keys a sample by its series and time. */
  static final class BySeries extends Mapper<LongWritable, Row, SortKey, Row> {
    private final SortKey key = new SortKey();

    @Override
    protected void map(
        LongWritable place, Row sample, Mapper<LongWritable, Row, SortKey, Row>.Context out)
        throws IOException, InterruptedException {
      key.clear().add(sample.getText(NAME)).endPartition().endGroup();
      sample.setNull(NAME);
      out.write(key.add(sample.getLong(TIME)).add(place.get()), sample);
    }
  }
}
