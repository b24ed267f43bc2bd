package myrmex.etl.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import myrmex.etl.format.FormatContract;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TraceFormatTest {
  @ParameterizedTest
  @EnumSource
  void everyFormatIsHeldToTheContract(TraceFormat format) throws ClassNotFoundException {
    assertThat(Class.forName(format.reader().getClass().getPackageName() + ".FormatTest"))
        .isAssignableTo(FormatContract.class);
  }
}
