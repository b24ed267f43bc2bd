package myrmex.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import myrmex.queue.forecast.CapacityOutlook;
import myrmex.queue.forecast.NearTerm;
import myrmex.queue.forecast.Week;
import myrmex.queue.load.Capacity;
import myrmex.report.forecast.CapacityForecast;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapacityForecastTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0, 'it has 0 whole weeks, and needs 13.'",
    "20, 0, 'No growth is in sight, and capacity is likely to last until 2002-04-03'",
    "20, 1, 'The load grows, but capacity is likely to last until 2002-04-03'",
    "20, 2, 'run out around 2002-03-03 (between 2002-03-03 and 2002-03-03)'",
    "20, 3, 'already full'"
  })
  void saysTheSameOnceStored(int count, double growth, String words) throws IOException {
    List<Week> weeks =
        LongStream.range(0, count)
            .mapToObj(
                week ->
                    new Week(1_000_000_000 + week * Week.SECONDS, 30 + growth * week, Double.NaN))
            .toList();
    CapacityForecast forecast =
        new CapacityForecast(
            100,
            Capacity.Basis.GIVEN,
            CapacityOutlook.of(weeks, 100),
            new NearTerm(0, 300, null, 300L, 0));

    CapacityForecast stored =
        RecordJson.read(
            RecordJson.MAPPER.readTree(RecordJson.MAPPER.writeValueAsString(forecast)),
            CapacityForecast.class);

    assertThat(stored).isEqualTo(forecast);
    assertThat(stored.addTo(new Section("Capacity")).finding()).contains(words);
  }
}
