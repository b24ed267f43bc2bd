package myrmex.etl.format.google2019;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import myrmex.etl.Rows;
import myrmex.etl.format.FormatContract;
import org.junit.jupiter.api.Test;

class FormatTest extends FormatContract {
  FormatTest() {
    super(new Google2019Reader());
  }

  @Test
  void jsonIsReadBackAsATreeParserReadsIt() throws Exception {
    ObjectMapper json = new ObjectMapper();
    for (Sample sample : samples(4)) {
      Google2019Table kind = Google2019Table.valueOf(sample.table().toUpperCase(Locale.ROOT));
      List<Object> rows = new ArrayList<>();
      for (String line : sample.lines()) {
        JsonNode tree = json.readTree(line);
        List<Object> row = new ArrayList<>();
        for (Google2019Table.Field field : kind.fields()) {
          JsonNode node = tree.at("/" + field.path().replace('.', '/'));
          row.add(node.isMissingNode() ? null : Rows.read(field.column().kind(), node.asText()));
        }
        row.add(null);
        rows.add(row);
      }
      assertThat(rowsOf(sample)).isEqualTo(rows);
    }
  }
}
