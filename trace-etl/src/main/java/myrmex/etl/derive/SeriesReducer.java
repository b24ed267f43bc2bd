package myrmex.etl.derive;

import java.io.IOException;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.TableReducer;
import myrmex.etl.table.Table;

/** A reducer that writes the {@code series} table. */
public abstract class SeriesReducer extends TableReducer {
  @SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
  private SeriesWriter series;

  public SeriesReducer(Count... reported) {
    super(reported);
  }

  @Override
  protected void setup(Context task) {
    series = new SeriesWriter(task);
    count(Count.SERIES, 0);
  }

  protected final SeriesWriter series() {
    return series;
  }

  @Override
  protected final Table table() {
    return series.table();
  }

  protected final void endSeries() throws IOException, InterruptedException {
    count(Count.SERIES, series.end() ? 1 : 0);
  }
}
