package myrmex.etl.format.series;

import myrmex.etl.format.FormatContract;

class FormatTest extends FormatContract {
  FormatTest() {
    super(new SeriesReader(SeriesOptions.NONE));
  }
}
