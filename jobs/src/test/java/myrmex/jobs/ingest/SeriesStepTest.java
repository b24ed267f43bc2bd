package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The grid of {@code series}, where samples come at different steps. */
class SeriesStepTest {
  private static final String HEADER = "series,time,x\n";

  @TempDir Path folder;
  private Site site;

  @BeforeEach
  void open() {
    site = new Site(folder, "series");
  }

  private static String samples(String name, int from, int step, int count, IntUnaryOperator x) {
    StringBuilder rows = new StringBuilder();
    IntStream.range(0, count)
        .forEach(i -> rows.append("%s,%d,%d\n".formatted(name, from + i * step, x.applyAsInt(i))));
    return rows.toString();
  }

  @Test
  void aFewFastSeriesKeepTheirStepBehindManySlowOnes() throws Exception {
    StringBuilder text = new StringBuilder(HEADER);
    IntStream.range(0, 150).forEach(n -> text.append(samples("slow" + n, 0, 3600, 3, i -> i)));
    text.append(samples("vm", 0, 300, 36, i -> i == 5 ? 90 : 10));
    site.ingest(site.write("a.csv", text.toString())).assertSucceeded();

    assertThat(site.summary("/step_s")).isEqualTo("300");
    assertThat(site.rows("select time from series where x = 90")).containsExactly("1500");
    assertThat(site.rows("select count(*) from series where series = 'slow7' and x = time // 3600"))
        .containsExactly("36");
    assertThat(site.summary("/counts/held_values")).isEqualTo(Integer.toString(150 * 33));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 12})
  void finerDataLeavesTheOldWithoutNewGaps(int old) throws Exception {
    site.ingest(site.write("a.csv", HEADER + samples("a", 0, 300, old, i -> i))).assertSucceeded();
    site.ingest(site.write("b.csv", HEADER + samples("a", 7200, 60, 20, i -> 50 + i)), "--append")
        .assertSucceeded();

    assertThat(site.rows("select count(*) from series where x = time // 300"))
        .containsExactly(Integer.toString(5 * old));
    assertThat(site.rows("select count(*), max(x) from series where time >= " + 300 * old))
        .containsExactly("20 69.0");
  }

  @Test
  void jitterLeavesNoHolesOnAFinerGridAndAGapStaysAGap() throws Exception {
    site.write(
        "a.csv", HEADER + "a,0,1\na,291,1\na,608,1\na,893,1\na,1209,1\na,1500,1\na,2400,2\n");
    site.write("b.csv", HEADER + samples("b", 0, 60, 12, i -> 7));
    site.ingest(site.in()).assertSucceeded();

    assertThat(site.rows("select x, count(*), min(time) from series group by x order by x"))
        .containsExactly("1.0 30 0", "2.0 5 2400", "7.0 12 0");
  }

  @Test
  void eachMetricOfASeriesHasItsOwnStep() throws Exception {
    site.write("a.csv", HEADER + samples("a", 0, 60, 15, i -> i));
    site.write("b.csv", "series,time,y\n" + samples("a", 0, 300, 3, i -> i));
    site.ingest(site.in()).assertSucceeded();

    assertThat(
            site.rows("select count(*), count_if(x = time // 60 and y = time // 300) from series"))
        .containsExactly("15 15");
  }

  @Test
  void aMetricThatIsFilledInOnEveryFifthRowHoldsUntilItIsDue() throws Exception {
    StringBuilder text = new StringBuilder("series,time,x,y\n");
    IntStream.range(0, 100)
        .forEach(
            i -> text.append("a,%d,1,%s\n".formatted(60 * i, i % 5 == 0 && i != 90 ? i / 5 : "")));
    site.ingest(site.write("a.csv", text.toString())).assertSucceeded();

    assertThat(site.rows("select count(*), count(y), count_if(y = time // 300) from series"))
        .containsExactly("100 95 95");
  }

  @Test
  void theNewestFewSamplesMayHaveAnotherStep() throws Exception {
    String text =
        samples("a", 0, 300, 4, i -> 1)
            + samples("a", 1200, 60, 5, i -> 2)
            + samples("b", 0, 60, 20, i -> 3)
            + samples("b", 1200, 300, 4, i -> 4);
    site.ingest(site.write("a.csv", HEADER + text)).assertSucceeded();

    assertThat(site.rows("select count(*) from series group by x order by x"))
        .containsExactly("20", "5", "20", "20");
  }

  @ParameterizedTest
  @CsvSource({"10, 1, 0", "60, 5, 0", "60, 0, 30", "300, 3, 150", "300, 10, 285"})
  void seriesSecondsApartShareTheirSlotsAndJitterLosesNoSample(int step, int jitter, int offset)
      throws Exception {
    Random random = new Random(step);
    StringBuilder text = new StringBuilder(HEADER);
    for (int series = -1; series <= 1; series++) {
      for (int i = 1; i <= 200; i++) {
        int time = i * step + offset + 2 * series + random.nextInt(-jitter, jitter + 1);
        text.append("s%d,%d,%d\n".formatted(series, time, i));
      }
    }
    site.ingest(site.write("a.csv", text.toString())).assertSucceeded();

    assertThat(
            site.rows("select count(*), count(distinct x), count(distinct (time, x)) from series"))
        .containsExactly("600 200 200");
  }

  @Test
  void aRareBurstKeepsItsPeakAndLeavesTheStep() throws Exception {
    String text = samples("a", 0, 300, 1500, i -> 10) + samples("a", 3001, 1, 12, i -> 90 - i);
    site.ingest(site.write("a.csv", HEADER + text)).assertSucceeded();

    assertThat(site.summary("/step_s")).isEqualTo("300");
    assertThat(site.rows("select time, x from series where x > 10")).containsExactly("3000 90.0");
    assertThat(site.summary("/counts/empty_slots")).isEqualTo("0");
  }

  @Test
  void aSeriesOfSecondsDoesNotMultiplyALargeTable() throws Exception {
    String text = samples("a", 0, 3600, 1000, i -> 10) + samples("b", 0, 1, 100, i -> 99 - i);
    site.ingest(site.write("a.csv", HEADER + text)).assertSucceeded();

    assertThat(site.summary("/step_s")).isEqualTo("3600");
    assertThat(site.rows("select x from series where series = 'b'")).containsExactly("99.0");
  }

  @Test
  void twoSamplesDaysApartDoNotFillTheDays() throws Exception {
    String text = samples("a", 0, 300, 12, i -> 1) + samples("b", 0, 864_000, 2, i -> 2);
    site.ingest(site.write("a.csv", HEADER + text)).assertSucceeded();

    assertThat(site.rows("select time from series where series = 'b'"))
        .containsExactly("0", "864000");
  }

  /** Series that change their step, with jitter, gaps, empty cells, repeats and changing labels. */
  private static List<String> randomRows(Random random) {
    int[] steps = {60, 90, 300, 3600};
    List<String> rows = new ArrayList<>();
    for (int series = 0; series < 6; series++) {
      long time = 1_600_000_000L + random.nextInt(4000);
      for (int stretch = random.nextInt(3); stretch >= 0; stretch--) {
        int step = steps[random.nextInt(steps.length)];
        int jitter = random.nextInt(2) * step / 30;
        for (int left = random.nextInt(30); left >= 0; left--) {
          time += (long) step * (random.nextInt(12) == 0 ? 3 : 1);
          String start = "s%d,%d,".formatted(series, time + random.nextInt(-jitter, jitter + 1));
          String values = random.nextInt(100) + "," + (random.nextInt(9) == 0 ? "" : left);
          do {
            rows.add(start + "r" + random.nextInt(3) + "," + values + "\n");
          } while (random.nextInt(5) == 0);
        }
      }
    }
    return rows;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void anyOrderOfRowsAndAnySplitIntoAppendsGiveOneTable(long seed) throws Exception {
    String header = "series,time,rack,x,y\n";
    Random random = new Random(seed);
    List<String> rows = randomRows(random);
    site.ingest(site.write("all.csv", header + String.join("", rows))).assertSucceeded();

    Site parts = new Site(folder.resolve("parts"), "series");
    Collections.shuffle(rows, random);
    int first = random.nextInt(1, rows.size() - 1);
    int second = random.nextInt(first + 1, rows.size());
    int[] cuts = {0, first, second, rows.size()};
    for (int part = 0; part < 3; part++) {
      String text = header + String.join("", rows.subList(cuts[part], cuts[part + 1]));
      parts.ingest(parts.write(random.nextInt() + ".csv", text), "--append").assertSucceeded();
    }

    assertThat(parts.rows("from series")).isEqualTo(site.rows("from series"));
    assertThat(parts.summary("/counts")).isEqualTo(site.summary("/counts"));
    String peaks = "select series, max(x), max(y) from %s group by all order by all";
    assertThat(site.rows(peaks.formatted("series")))
        .hasSize(6)
        .isEqualTo(site.rows(peaks.formatted("samples")));
  }
}
