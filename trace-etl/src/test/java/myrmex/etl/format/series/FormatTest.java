package myrmex.etl.format.series;

import myrmex.etl.format.FormatContract;
import myrmex.etl.format.ReadOptions;

class FormatTest extends FormatContract {
  FormatTest() {
    super(new SeriesReader(ReadOptions.NONE));
  }
}
