package myrmex.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedTimeTest {
  private static final long FIVE_TO_SIX = Instant.parse("2020-04-24T17:55:00Z").getEpochSecond();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1587750900 | AUTO
      1587750900.0 | AUTO
      1.587750900e9 | AUTO
      1587750900000 | EPOCH_MS
      1587750900000000 | EPOCH_US
      2020-04-24T17:55:00Z | AUTO
      2020-04-24t17:55:00.000z | AUTO
      2020-04-24 17:55 | AUTO
      2020-04-24 17:55:00 UTC | AUTO
      2020-04-25T01:55:00+08:00 | AUTO
      2020-04-24 12:55:00-0500 | AUTO
      2020-04-24 19:55:00+02 | AUTO
      20200424T175500Z | AUTO
      2020/4/24 17:55:00 | AUTO
      24.04.2020 17:55 | AUTO
      24-Apr-2020 17:55 | AUTO
      24-Apr-20 17:55 | AUTO
      April 24, 2020 5:55 PM | AUTO
      Fri, 24 Apr 2020 17:55:00 GMT | AUTO
      24/04/2020 17:55 | DAY_FIRST
      4/24/20 5:55:00 pm | MONTH_FIRST
      """)
  void everySpellingIsTheSameInstant(String text, TypedTime.Style style) {
    assertThat(TypedTime.micros(text, style)).isEqualTo(FIVE_TO_SIX * 1_000_000);
  }

  @Test
  void fractionsMidnightAndBareDatesAreExact() {
    assertThat(TypedTime.micros("1970-01-01 12:00:01.25 AM", TypedTime.Style.AUTO))
        .isEqualTo(1_250_000);
    assertThat(TypedTime.micros("1970-01-02", TypedTime.Style.AUTO)).isEqualTo(86_400_000_000L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      3/4/2020 10:00 | day-first or month-first
      1587750900000 | epoch-ms
      1.58775E+09 | a spreadsheet has rounded
      2020-02-30 | not a time
      2020-04-24 17:55 CEST | not a time
      17:55 | not a time
      yesterday | not a time
      """)
  void anOpenOrWrongTimeNamesItsCause(String text, String cause) {
    assertThatThrownBy(() -> TypedTime.micros(text, TypedTime.Style.AUTO))
        .isInstanceOf(DateTimeException.class)
        .hasMessageContaining(cause);
  }
}
