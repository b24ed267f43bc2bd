package myrmex.etl.format.swf;

import static org.assertj.core.api.Assertions.assertThat;

import myrmex.etl.Rows;
import myrmex.etl.format.FormatContract;
import myrmex.etl.table.Row;
import org.junit.jupiter.api.Test;

class FormatTest extends FormatContract {
  FormatTest() {
    super(new SwfReader());
  }

  @Test
  void aJobIsReadBackFieldByField() throws Exception {
    for (String line : samples(5).get(0).lines()) {
      String csv = line.replace("-1", "").replace(' ', ',') + ",,";
      assertThat(Rows.values(SwfParser.TABLE, (Row) Rows.parse(new SwfParser(), line)))
          .isEqualTo(Rows.expected(SwfParser.TABLE, csv));
    }
  }
}
