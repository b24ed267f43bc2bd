package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import myrmex.jobs.Outcome;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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
            seed ->
                Stream.of("pbs", "series", "slurm", "swf")
                    .map(format -> Arguments.of(format, seed)));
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

  /** Zeros of the same length and date show that a file is neither opened nor copied. */
  @ParameterizedTest
  @ValueSource(strings = {"pbs", "series"})
  void aNightReadsNeitherOldLogsNorOldTables(String format) throws Exception {
    Site site = new Site(folder, format);
    for (int day = 0; day <= 20; day++) {
      double hour = 24 * day + 30;
      String job = "exec_host=a/0 resources_used.cput=60";
      site.write(
          nameOf(day),
          format.equals("pbs")
              ? PbsLines.start(hour, day, job) + PbsLines.end(hour, hour + 1, day, job)
              : "series,time,cpu\na," + PbsLines.at(hour) + ",1\n");
      if (day == 19) {
        site.ingest(site.in(), "--step=6h").assertSucceeded();
        for (Path file :
            List.of(
                site.in().resolve(nameOf(3)),
                site.out().resolve(site.rawTable() + "/part-00000.parquet"),
                site.out().resolve("series/part-00000.parquet"))) {
          FileTime date = Files.getLastModifiedTime(file);
          Files.setLastModifiedTime(Files.write(file, new byte[(int) Files.size(file)]), date);
        }
      }
    }

    assertThat(append(site, List.of())).contains(RESUMED);
    assertThat(site.summary("/files")).isEqualTo("21");
    assertThat(site.summary("/added_files")).isEqualTo("1");
  }

  @Test
  void anotherStepDerivesEverythingAndSaysSo() throws Exception {
    Site site = new Site(folder, "series");
    StringBuilder days = new StringBuilder("series,time,cpu\n");
    StringBuilder hours = new StringBuilder(days);
    for (int i = 0; i < 12; i++) {
      days.append("a,").append(PbsLines.at(24 * i)).append(",1\n");
      hours.append("a,").append(PbsLines.at(288 + i)).append(",2\n");
    }
    site.ingest(site.write("days", days.toString())).assertSucceeded();
    site.write("hours", hours.toString());

    assertThat(append(site, List.of()))
        .contains("again, because the step of the series has changed");
    assertSameAsOneIngest(site, List.of());
    assertThat(append(site, List.of("--step=2h"))).contains("again, because an option has changed");
    assertThat(site.summary("/step_s")).isEqualTo("7200");
  }

  /** The last days of each real log come one by one. */
  @Tag("real-data")
  @ParameterizedTest
  @CsvSource({"pbs, pbs/torque-month", "swf, swf", "series, vms/bitbrains-2013-07.csv.gz"})
  void realLogsGiveWhatOneIngestGives(String format, String path) throws Exception {
    Site site = new Site(folder, format);
    List<String> days = realDays(format, RealLogsTest.real(path));
    int resumed = 0;
    for (int day = 0; day < days.size(); day++) {
      site.write(nameOf(day), days.get(day));
      if (day >= days.size() - 6) {
        resumed += append(site, List.of()).contains(RESUMED) ? 1 : 0;
      }
    }
    assertThat(resumed).isPositive();
    assertSameAsOneIngest(site, List.of());
  }

  private static List<String> realDays(String format, Path input) throws IOException {
    List<String> files = new ArrayList<>();
    try (Stream<Path> all = Files.walk(input)) {
      for (Path file : all.filter(path -> path.toString().endsWith(".gz")).sorted().toList()) {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
          files.add(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
      }
    }
    if (format.equals("pbs")) {
      return files;
    }
    List<String> lines = files.get(0).lines().toList();
    boolean csv = format.equals("series");
    int time = List.of(lines.get(0).split(",", -1)).indexOf("time");
    Map<Long, StringBuilder> days = new TreeMap<>();
    for (int i = csv ? 1 : 0; i < lines.size(); i++) {
      // A tenth of the series is enough.
      String[] cells = lines.get(i).split(",", -1);
      if (!csv || cells[time == 0 ? 1 : 0].endsWith("0")) {
        days.computeIfAbsent(
                csv ? Long.parseLong(cells[time]) / 86_400 : i / 900L,
                unused -> new StringBuilder(csv ? lines.get(0) + "\n" : ""))
            .append(lines.get(i))
            .append('\n');
      }
    }
    return days.values().stream().map(StringBuilder::toString).toList();
  }
}
