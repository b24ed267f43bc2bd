package myrmex.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvOutputTest {
  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "'=1+1", "''=1+1", "'a", "'", "-vm", "#7"})
  void everyTextReadsBackAsItself(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (CsvOutput csv = new CsvOutput(bytes, "a", "b")) {
      csv.row(1, text);
    }
    String cell = bytes.toString(UTF_8).strip().substring("a,b\n1,".length());
    assertThat(CsvOutput.unmarked(cell)).isEqualTo(text);
  }

  @Test
  void textStaysTextAndNumbersStayNumbers() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (CsvOutput csv = new CsvOutput(bytes, "a", "b", "c")) {
      csv.row("=1+1", "@x", "one,two");
      csv.row(-3, 1e-7, 12_000_000.0);
    }
    assertThat(bytes.toString(UTF_8))
        .isEqualTo("a,b,c\n'=1+1,'@x,\"one,two\"\n-3,0.0000001,12000000\n");
  }
}
