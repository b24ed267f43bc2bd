package myrmex.etl.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import myrmex.core.BadInputException;
import myrmex.etl.schema.SeriesGrid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalClockTest {
  private static final long MINUTE = 60 * SeriesGrid.SECOND;
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

  private final LocalClock clock = new LocalClock(BERLIN);

  private static long micros(String time) {
    return Instant.parse(time + ":00Z").getEpochSecond() * SeriesGrid.SECOND;
  }

  @ParameterizedTest
  @CsvSource({
    "Europe/Berlin, 2023-10-28T22:00, 15",
    "Europe/Berlin, 2023-10-28T22:00, 60",
    "Europe/Berlin, 2023-10-29T03:00, -15",
    "Europe/Berlin, 2023-10-29T03:00, -60",
    "Europe/Berlin, 2023-03-25T23:00, 30",
    "America/Chicago, 2023-11-05T04:10, 20",
    "Australia/Lord_Howe, 2023-04-01T13:00, 10"
  })
  void interleavedSeriesGetTheirInstantsBack(ZoneId zone, String start, int minutes)
      throws Exception {
    LocalClock zoned = new LocalClock(zone);
    for (int i = 0; i < 24; i++) {
      long instant = micros(start) + MINUTE * i * minutes;
      int offset =
          zone.getRules().getOffset(Instant.ofEpochMilli(instant / 1000)).getTotalSeconds();
      long local = instant + offset * SeriesGrid.SECOND;
      assertThat(zoned.instant("a", local)).isEqualTo(instant);
      assertThat(zoned.instant("b", local)).isEqualTo(instant);
      if (i > 0) {
        assertThat(zoned.instant("new at " + i, local)).isEqualTo(instant);
      }
    }
  }

  @Test
  void rowsOutOfOrderAreRefused() throws Exception {
    clock.instant("a", micros("2023-10-29T01:00"));
    clock.instant("a", micros("2023-10-29T02:30"));
    assertThatThrownBy(() -> clock.instant("a", micros("2023-10-29T00:00")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("not in order");
  }

  @Test
  void aFileThatStartsInTheRepeatedHourIsNotGuessedAt() {
    assertThatThrownBy(() -> clock.instant("a", micros("2023-10-29T02:30")))
        .isInstanceOf(BadLineException.class);
  }

  @Test
  void aTimeThatTheZoneSkipsShowsThatItIsTheWrongZone() {
    assertThatThrownBy(() -> clock.instant("a", micros("2023-03-26T02:30")))
        .hasMessageContaining("another zone");
  }
}
