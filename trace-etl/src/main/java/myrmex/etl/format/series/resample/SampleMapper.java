package myrmex.etl.format.series.resample;

import java.io.IOException;
import java.util.List;
import myrmex.etl.format.series.SeriesLayout;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.schema.IngestHistory;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Row;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.parquet.io.api.Binary;

/**
 * Sorts the rows of {@code samples} by series, time, ingest and place, as records with a column for
 * each of the folder's metrics. There NaN is an empty cell, and null a metric that the row is not
 * about. A {@link StepSurvey} stretch sorts before its first sample, as a record without an ingest.
 */
final class SampleMapper extends Mapper<LongWritable, Row, SortKey, Row> {
  // The columns of a record.
  static final int TIME = 0;
  static final int INGEST = 1;
  static final int FILE = 2;
  static final int LINE = 3;
  static final int FIRST_LABEL = 4;
  static final int FIRST_METRIC = FIRST_LABEL + SeriesGrid.LABELS.size();

  // Those of a stretch, after its time and its empty ingest.
  static final int STRETCH_METRIC = 2;
  static final int STRETCH_STEP = 3;
  static final int STRETCH_LAG = 4;

  private final SortKey key = new SortKey();

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    SeriesGrid grid = SeriesGrid.from(task.getConfiguration());
    List<String> metrics = grid.metrics();
    Row record = new Row(FIRST_METRIC + metrics.size());
    if (RowInput.tableOf(task.getInputSplit()).equals(SeriesLayout.TABLE)) {
      mapSamples(task, record);
      return;
    }
    long usualStep = SampleSeries.usualStep(task.getConfiguration());
    while (task.nextKeyValue()) {
      Row row = task.getCurrentValue();
      record.clear();
      record.copy(TIME, row, StepSurvey.FROM);
      record.copy(STRETCH_METRIC, row, StepSurvey.METRIC);
      SampleRhythm rhythm = StepSurvey.rhythmOf(row);
      if (row.getInt(StepSurvey.METRIC) < metrics.size()) {
        record.setLong(STRETCH_STEP, rhythm.holdSeconds(usualStep));
        record.setLong(STRETCH_LAG, rhythm.lagMicros(grid));
      } else if (rhythm.isSteady()) {
        record.setLong(STRETCH_STEP, rhythm.step());
      }
      write(task, row.getText(StepSurvey.NAME), -1, record);
    }
  }

  private void mapSamples(Context task, Row record) throws IOException, InterruptedException {
    SampleFile file = new SampleFile(task);
    IngestHistory history = file.history();
    for (long number = 0; task.nextKeyValue(); number++) {
      Row sample = task.getCurrentValue();
      record.clear();
      record.copy(TIME, sample, SampleFile.TIME);
      record.setLong(INGEST, history.ingestOf(number));
      record.setLong(FILE, SampleFile.numberAt(task.getCurrentKey().get()));
      record.copy(LINE, sample, SampleFile.LINE);
      for (int label = 0; label < SeriesGrid.LABELS.size(); label++) {
        record.copy(FIRST_LABEL + label, sample, SampleFile.LABEL + label);
      }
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
    key.clear().add(series).endPartition().endGroup().add(record.getLong(TIME));
    task.write(key.add(ingest).add(task.getCurrentKey().get()), record);
  }
}
