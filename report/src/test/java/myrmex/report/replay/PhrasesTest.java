package myrmex.report.replay;

import static org.assertj.core.api.Assertions.assertThat;

import myrmex.queue.study.Change;
import myrmex.queue.study.Interval;
import myrmex.queue.study.Trust;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhrasesTest {
  @ParameterizedTest
  @CsvSource({"2588.99, '×2,590'", "8, +800%", "-0.99999, -100%", "-0.997, -99.7%", "0.0001, 0%"})
  void aChangeReadsWellAtAnySize(double share, String shown) {
    assertThat(Phrases.signed(share)).isEqualTo(shown);
  }

  @Test
  void noChangeHasNoInterval() {
    assertThat(Phrases.change(new Change(0, new Interval(-1e-5, 1e-5)))).isEqualTo("0%");
  }

  @Test
  void theTrustLineNamesWhatWasReplayed() {
    assertThat(Phrases.match(new Trust(false, 0, 11, null), "easy", 1.2))
        .isEqualTo(
            "under easy at the logged load, the replayed mean wait is level with the logged one,"
                + " and 12 times it on the log's later part");
  }

  @ParameterizedTest
  @CsvSource({"0, 0 h", "30, 30.0 s", "78, 1.30 min", "1764, 0.49 h"})
  void aShortWaitAmongLongOnesTakesASmallerUnit(double seconds, String shown) {
    assertThat(WaitUnit.of(7200).withUnit(seconds)).isEqualTo(shown);
  }
}
