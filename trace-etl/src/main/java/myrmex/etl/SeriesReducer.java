package myrmex.etl;

import java.io.IOException;

/** A reducer that writes the {@code series} table. */
abstract class SeriesReducer extends TableReducer {
  @SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
  private SeriesWriter series;

  SeriesReducer(Count... reported) {
    super(reported);
  }

  @Override
  protected void setup(Context task) {
    series = new SeriesWriter(task);
    count(Count.SERIES, 0);
  }

  final SeriesWriter series() {
    return series;
  }

  @Override
  final Table table() {
    return series.table();
  }

  final void endSeries() throws IOException, InterruptedException {
    count(Count.SERIES, series.end() ? 1 : 0);
  }
}
