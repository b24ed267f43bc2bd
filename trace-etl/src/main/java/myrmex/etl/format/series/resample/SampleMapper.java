package myrmex.etl.format.series.resample;

import java.io.IOException;
import java.util.Objects;
import myrmex.etl.derive.Periods;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.schema.IngestHistory;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Row;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.parquet.io.api.Binary;

/**
 * Sorts the rows of {@code samples} by series, time, ingest and place, as records with a column for
 * each of the folder's metrics. There NaN is an empty cell, and null a metric that the row is not
 * about. A series starts with its labels and its saved state, and each {@link StepSurvey} stretch
 * sorts before its first sample. Those records have no ingest.
 */
final class SampleMapper extends Mapper<LongWritable, Row, SortKey, Row> {
  // The columns of a sample.
  static final int TIME = 0;
  static final int INGEST = 1;
  static final int FILE = 2;
  static final int LINE = 3;
  static final int FIRST_METRIC = 4;

  // Those of the other records, after the ingest. Only a stretch has a time.
  static final int STRETCH_METRIC = 2;
  static final int STRETCH_STEP = 3;
  static final int STRETCH_LAG = 4;
  static final int STATE = 5;
  static final int FIRST_LABEL = 6;
  static final int SURVEY_WIDTH = FIRST_LABEL + SeriesGrid.LABELS.size();

  private final SortKey key = new SortKey();

  /** What the grid takes from a row of {@link StepSurvey#TABLE}. */
  static Row recordOfSurvey(Row row, SeriesGrid grid, long usualStep) {
    Row record = new Row(SURVEY_WIDTH);
    if (row.isNull(StepSurvey.METRIC)) {
      for (int label = 0; label < SeriesGrid.LABELS.size(); label++) {
        record.copy(FIRST_LABEL + label, row, StepSurvey.FIRST_LABEL + label);
      }
      return record;
    }
    record.copy(TIME, row, StepSurvey.FROM);
    record.copy(STRETCH_METRIC, row, StepSurvey.METRIC);
    SampleRhythm rhythm = StepSurvey.rhythmOf(row);
    if (row.getInt(StepSurvey.METRIC) < grid.metrics().size()) {
      record.setLong(STRETCH_STEP, rhythm.holdSeconds(usualStep));
      record.setLong(STRETCH_LAG, rhythm.lagMicros(grid));
    } else if (rhythm.isSteady()) {
      record.setLong(STRETCH_STEP, rhythm.step());
    }
    return record;
  }

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    SeriesGrid grid = SeriesGrid.from(task.getConfiguration());
    Resampling.Settings settings =
        TaskSetting.get(task.getConfiguration(), Resampling.Settings.class);
    String table = RowInput.tableOf(task.getInputSplit());
    if (table.equals(SampleTable.TABLE)) {
      mapSamples(task, new Row(FIRST_METRIC + grid.metrics().size()), settings);
      return;
    }
    long from = Periods.of(task.getConfiguration()).start();
    while (task.nextKeyValue()) {
      Row row = task.getCurrentValue();
      Row record;
      if (table.equals(SampleSeries.STATE.name())) {
        record = new Row(SURVEY_WIDTH);
        record.copy(STATE, row, 1);
      } else {
        record = recordOfSurvey(row, grid, settings.usualStep());
      }
      if (record.isNull(TIME) || record.getLong(TIME) >= from) {
        write(task, row.getText(0), -1, record);
      }
    }
  }

  private void mapSamples(Context task, Row record, Resampling.Settings settings)
      throws IOException, InterruptedException {
    SampleFile file = new SampleFile(task);
    while (task.nextKeyValue()) {
      Row sample = task.getCurrentValue();
      long place = task.getCurrentKey().get();
      IngestHistory history =
          Objects.requireNonNull(settings.histories().get(SampleFile.fileAt(place)));
      record.clear();
      record.copy(TIME, sample, SampleFile.TIME);
      record.setLong(INGEST, history.ingestOf(SampleFile.rowAt(place)));
      record.setLong(FILE, SampleFile.fileAt(place));
      record.copy(LINE, sample, SampleFile.LINE);
      int[] metrics = file.metricsOf(sample);
      for (int i = 0; i < metrics.length; i++) {
        record.setDouble(
            FIRST_METRIC + metrics[i], sample.getDoubleOrNaN(SampleFile.FIRST_VALUE + i));
      }
      write(task, sample.getText(SampleFile.NAME), record.getLong(INGEST), record);
    }
  }

  private void write(Context task, Binary series, long ingest, Row record)
      throws IOException, InterruptedException {
    key.clear().add(series).endPartition().endGroup();
    key.add(record.isNull(TIME) ? Long.MIN_VALUE : record.getLong(TIME));
    task.write(key.add(ingest).add(task.getCurrentKey().get()), record);
  }
}
