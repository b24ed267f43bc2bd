package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Appends that resume from a checkpoint give the tables of one whole ingest. {@code
 * -Dmyrmex.append.seeds=N} tries N logs of each format, in smaller steps, and compares after each.
 */
class IncrementalAppendTest {
  private static final int SEEDS = Integer.getInteger("myrmex.append.seeds", 1);
  private static final boolean THOROUGH = SEEDS > 1;
  private static final String RESUMED = "keeping the derived tables before";

  @TempDir Path folder;

  static Stream<Arguments> logs() {
    return IntStream.rangeClosed(1, SEEDS)
        .boxed()
        .flatMap(
            seed -> Stream.of("pbs", "series", "swf").map(format -> Arguments.of(format, seed)));
  }

  private static String nameOf(int day) {
    return "day-" + day;
  }

  @ParameterizedTest
  @MethodSource("logs")
  void anySplitAndOrderGivesWhatOneIngestGives(String format, int seed) throws Exception {
    Random random = new Random(31L * seed + format.length());
    List<String> days = new RandomLogs(seed).days(format);
    Site site = new Site(folder, format);
    // A step that does not divide a day, and series in several partitions.
    List<Object> options = new ArrayList<>(List.of("--max-rejected=0.5"));
    options.addAll(seed % 2 == 1 && format.equals("pbs") ? List.of("--step=35m") : List.of());
    options.addAll(format.equals("series") ? List.of("--time-zone=UTC") : List.of());
    options.addAll(seed % 3 == 2 ? List.of("-Dmapreduce.job.reduces=2") : List.of());
    int late = 20 + random.nextInt(15);
    int resumed = 0;
    for (int written = 0, until = 12;
        written < days.size();
        until += 1 + random.nextInt(THOROUGH ? 4 : 12)) {
      for (; written < Math.min(until, days.size()); written++) {
        if (written != late) {
          site.write(nameOf(written), days.get(written));
        }
      }
      if (written < days.size() && written != late && random.nextBoolean()) {
        // Today's file is still being written.
        String today = days.get(written);
        site.write(
            nameOf(written), today.substring(0, today.indexOf('\n', today.length() / 2) + 1));
      }
      resumed += append(site, options).contains(RESUMED) ? 1 : 0;
      if (THOROUGH || written == days.size()) {
        assertSameAsOneIngest(site, options);
      }
    }
    assertThat(resumed).isGreaterThanOrEqualTo(2);

    site.write(nameOf(late), days.get(late));
    append(site, options);
    assertSameAsOneIngest(site, options);
    assertThat(site.out().resolve(site.rawTable()).toFile().list()).hasSizeLessThan(16);

    if (format.equals("series")) {
      // One ingest would refuse a correction, so the folder's own raw tables are derived again.
      String day =
          days.subList(33, 38).stream().max(Comparator.comparing(String::length)).orElseThrow();
      site.write("corrections", day.replaceAll(",([0-9]+\\.)", ",1$1"));
      assertThat(append(site, options)).contains(RESUMED);
      assertThat(Outcome.summary(site.out()).at("/counts/corrected_samples").asInt()).isPositive();
      List<Object> corrected = site.contents();
      FileUtils.deleteDirectory(site.out().resolve("_append").toFile());
      assertThat(append(site, options)).contains("deriving all tables again");
      assertThat(site.contents()).isEqualTo(corrected);
    }
  }

  private static String append(Site site, List<Object> options) {
    Outcome outcome =
        site.ingest(site.in(), Stream.concat(options.stream(), Stream.of("--append")).toArray());
    outcome.assertSucceeded();
    return outcome.err();
  }

  private static void assertSameAsOneIngest(Site site, List<Object> options) throws Exception {
    Site once = new Site(site.folder().resolve("once"), site.format());
    once.ingest(site.in(), Stream.concat(options.stream(), Stream.of("--overwrite")).toArray())
        .assertSucceeded();
    assertThat(site.contents()).containsExactlyElementsOf(once.contents());
  }
}
