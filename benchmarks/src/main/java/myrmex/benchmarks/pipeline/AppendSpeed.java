package myrmex.benchmarks.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;

/**
 * A nightly {@code ingest --append} of the whole log folder, onto a week and onto a year, as whole
 * processes. The synthetic site is equally busy on every day.
 */
public final class AppendSpeed {
  private static final String HEAP = "1g";
  private static final int WEEK = 7;
  private static final int YEAR = 365;

  /** Enough for the merges of the two shortest kinds of period. */
  private static final int NIGHTS = 16;

  private static final int NODES = 100;
  private static final int JOBS_PER_DAY = 500;
  private static final int DAY = 86_400;
  private static final int STEP_SECONDS = 300;

  /** 2023-01-01. */
  private static final long START = 1_672_531_200;

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("MM/dd/uuuu HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private record Line(long time, String text) {}

  /** The seconds of the first ingest and of each night, and the files of its public tables. */
  private record Site(double firstSeconds, double[] nights, long files) {}

  private AppendSpeed() {}

  public static Duration expected(Bench bench) {
    return bench.budget(420);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table(
            "Log",
            "Folder",
            "One ingest of it",
            "A night, mean",
            "Slowest night",
            "Ratio of means",
            "Parquet files");
    int nights = bench.scaled(NIGHTS);
    int year = Math.max(WEEK + 1, bench.scaled(YEAR));
    for (String format : List.of("pbs", "series")) {
      Path logs = writeDays(format, year + nights, bench.scratch(format));
      Site week = append(bench, format, logs, year - WEEK, year, nights);
      String log =
          format.equals("pbs")
              ? "PBS, %d jobs a day on %d nodes".formatted(JOBS_PER_DAY, NODES)
              : "Series, %d servers every 5 minutes".formatted(NODES);
      addRow(table, log, WEEK, week, week);
      addRow(table, "", year, append(bench, format, logs, 0, year, nights), week);
    }
    return table
        + "\nEach folder gets %d nights in a row. The files are counted after the last, and include the state of appends.\n"
            .formatted(nights);
  }

  private static void addRow(Table table, String log, int days, Site site, Site week) {
    table.row(
        log,
        days + " days",
        Table.seconds(site.firstSeconds()),
        Table.seconds(Table.mean(site.nights())),
        Table.seconds(Arrays.stream(site.nights()).max().orElseThrow()),
        Table.number(2, Table.mean(site.nights()) / Table.mean(week.nights())) + " ×",
        site.files());
  }

  /** Ingests the days from one up to another, and then appends one after the other. */
  private static Site append(Bench bench, String format, Path logs, int from, int until, int nights)
      throws IOException, InterruptedException {
    Path input = Files.createDirectory(bench.scratch(format + "-from-" + from));
    Path out = bench.scratch(format + "-tables-from-" + from);
    double[] seconds = new double[1 + nights];
    for (int day = from; day < until + nights; day++) {
      Files.copy(logs.resolve(nameOf(day)), input.resolve(nameOf(day)));
      if (day >= until - 1) {
        seconds[day - until + 1] =
            bench
                .myrmexInto(out, HEAP, "ingest", "--append", "--format", format, "--input", input)
                .seconds();
      }
    }
    try (Stream<Path> files = Files.walk(out)) {
      return new Site(
          seconds[0],
          Arrays.copyOfRange(seconds, 1, seconds.length),
          files.filter(file -> file.toString().endsWith(".parquet")).count());
    }
  }

  private static String nameOf(int day) {
    return "day-" + day;
  }

  static Path writeDays(String format, int days, Path folder) throws IOException {
    Files.createDirectories(folder);
    Random random = new Random(1);
    List<Line> pending = new ArrayList<>();
    for (int day = 0; day < days; day++) {
      long start = START + (long) day * DAY;
      List<String> lines = new ArrayList<>();
      if (format.equals("pbs")) {
        for (int job = 0; job < JOBS_PER_DAY; job++) {
          addJob(
              day * JOBS_PER_DAY + job, start + (long) job * DAY / JOBS_PER_DAY, random, pending);
        }
        pending.sort(Comparator.comparingLong(Line::time));
        pending.stream()
            .filter(line -> line.time() < start + DAY)
            .map(Line::text)
            .forEach(lines::add);
        pending.subList(0, lines.size()).clear();
      } else {
        lines.add("time,node,cpu_pct,power_w");
        for (long time = start; time < start + DAY; time += STEP_SECONDS) {
          for (int node = 0; node < NODES; node++) {
            lines.add(
                time + ",n" + node + "," + random.nextInt(100) + "," + (120 + random.nextInt(170)));
          }
        }
      }
      Files.write(folder.resolve(nameOf(day)), lines);
    }
    return folder;
  }

  /** It runs for a minute to three days, evenly on a log scale. One in 500 ends is not logged. */
  private static void addJob(int job, long queued, Random random, List<Line> lines) {
    long start = queued + random.nextInt(3600);
    long end = start + Math.round(60 * StrictMath.pow(3.0 * DAY / 60, random.nextDouble()));
    String common =
        "user=u"
            + random.nextInt(40)
            + " queue=q qtime="
            + queued
            + " start="
            + start
            + " exec_host=n"
            + random.nextInt(NODES)
            + "/"
            + job % 4096
            + "*4 Resource_List.walltime=72:00:00";
    lines.add(line(queued, "Q", job, "queue=q"));
    lines.add(line(start, "S", job, common));
    if (random.nextInt(500) > 0) {
      long cpu = Math.round(4.0 * (end - start) * random.nextDouble());
      lines.add(
          line(
              end, "E", job, common + " end=" + end + " Exit_status=0 resources_used.cput=" + cpu));
    }
  }

  private static Line line(long time, String type, int job, String text) {
    return new Line(
        time,
        STAMP.format(Instant.ofEpochSecond(time)) + ";" + type + ";" + job + ".server;" + text);
  }
}
