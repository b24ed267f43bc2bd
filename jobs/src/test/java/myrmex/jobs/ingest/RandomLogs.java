package myrmex.jobs.ingest;

import static myrmex.jobs.ingest.PbsLines.at;
import static myrmex.jobs.ingest.PbsLines.end;
import static myrmex.jobs.ingest.PbsLines.record;
import static myrmex.jobs.ingest.PbsLines.start;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Small logs of many days, with all that makes a row depend on another day. */
final class RandomLogs {
  static final int DAYS = 40;

  /** In hours after {@link PbsLines#DAY}, so that the clocks go back on day 31. */
  private static final int FIRST_HOUR = -30 * 24;

  private static final String SACCT_HEADER =
      "JobID|Partition|State|Submit|Start|End|Elapsed|NCPUS|NodeList|TotalCPU\n";

  private record Line(double hour, String text) {}

  private final Random random;
  private final List<Line> lines = new ArrayList<>();

  RandomLogs(long seed) {
    random = new Random(seed);
  }

  /** The text of each day's file. */
  List<String> days(String format) {
    switch (format) {
      case "pbs" -> IntStream.range(0, 4 * DAYS).forEach(this::addPbsJob);
      case "slurm" -> IntStream.range(0, 4 * DAYS).forEach(this::addSlurmJob);
      case "swf" -> IntStream.range(0, 5 * DAYS).forEach(this::addSwfJob);
      default -> IntStream.range(0, 6).forEach(this::addSeries);
    }
    lines.sort(Comparator.comparingDouble(Line::hour));
    List<String> days = new ArrayList<>();
    int silent = random.nextInt(DAYS);
    for (int day = 0; day < DAYS; day++) {
      boolean header = format.equals("series") || (format.equals("swf") && day % 25 == 0);
      StringBuilder text =
          new StringBuilder(
              !header
                  ? ""
                  : format.equals("swf")
                      ? "; UnixStartTime: " + (9 + day) + "\n"
                      : "series,time,rack,cpu,mem\n");
      text.append(format.equals("slurm") ? SACCT_HEADER : "");
      for (Line line : lines) {
        if (Math.floor((line.hour() - FIRST_HOUR) / 24) == day && day / 2 != silent / 2) {
          text.append(line.text());
        }
      }
      days.add(text + (random.nextInt(9) == 0 && text.length() > 200 ? "bad line\n" : ""));
    }
    return days;
  }

  private void add(double hour, String text) {
    lines.add(new Line(hour, text));
  }

  private void addSlurmJob(int job) {
    double submit = FIRST_HOUR + 6 * (job + random.nextDouble());
    double start = submit + (random.nextInt(8) == 0 ? 90 : 2) * random.nextDouble();
    // The ids wrap once, near the end.
    String id = Integer.toString(job == 4 * DAYS - 30 ? 60 : job);
    switch (random.nextInt(8)) {
      case 0 -> {
        addSacctWait(id, submit, submit, start);
        add(
            start,
            sacctLine(id, "CANCELLED", submit, "None", PbsLines.at(start), 0, "None assigned"));
      }
      case 1 -> {
        double requeued = addSacctRun(id, submit, start, "NODE_FAIL");
        addSacctWait(id, requeued, requeued, requeued + 30);
        addSacctRun(id, requeued, requeued + 30, "COMPLETED");
      }
      case 2 -> {
        double since = submit;
        for (int task = 1; task <= 4; task++) {
          double next = since + 40 * random.nextDouble();
          addSacctWait("%s_[%d-4]".formatted(id, task), submit, since, next);
          addSacctRun(id + "_" + task, submit, next, "COMPLETED");
          since = next;
        }
      }
      default -> {
        addSacctWait(id, submit, submit, start);
        addSacctRun(id, submit, start, "COMPLETED");
      }
    }
  }

  /** The hours at which dumps are made between two times. */
  private static DoubleStream dumpsBetween(double from, double to) {
    return DoubleStream.iterate(
            24 * Math.floor(from / 24) + 23.999, hour -> hour < to, hour -> hour + 24)
        .filter(hour -> hour > from);
  }

  private void addSacctWait(String id, double submit, double from, double to) {
    dumpsBetween(from, to)
        .forEach(
            hour ->
                add(
                    hour,
                    sacctLine(id, "PENDING", submit, "Unknown", "Unknown", 0, "None assigned")));
  }

  /** Returns the hour of its end, which a few runs lack. */
  private double addSacctRun(String id, double submit, double start, String state) {
    double end = start + (random.nextInt(6) == 0 ? 120 : 9) * random.nextDouble() + 0.1;
    String nodes = "n[%d,9]".formatted(random.nextInt(5));
    long from = PbsLines.at(start);
    dumpsBetween(start, end)
        .forEach(
            hour ->
                add(
                    hour,
                    sacctLine(
                        id, "RUNNING", submit, from, "Unknown", PbsLines.at(hour) - from, nodes)));
    if (random.nextInt(20) > 0) {
      long to = PbsLines.at(end);
      add(end, sacctLine(id, state, submit, from, to, to - from, nodes));
      add(
          end,
          sacctLine(id + ".0", state, start, from, to, to - from, nodes)
              .replace("|00:00\n", "|07:00\n"));
    }
    return end;
  }

  private static String sacctLine(
      String id,
      String state,
      double submit,
      Object start,
      Object end,
      long seconds,
      String nodes) {
    return "%s|q%d|%s|%d|%s|%s|0:%d|4|%s|00:00\n"
        .formatted(
            id, PbsLines.at(submit) % 2, state, PbsLines.at(submit), start, end, seconds, nodes);
  }

  private void addPbsJob(int job) {
    double queued = FIRST_HOUR + 6 * (job + random.nextDouble());
    double started = queued + (random.nextInt(8) == 0 ? 90 : 2) * random.nextDouble();
    double ended = started + (random.nextInt(6) == 0 ? 120 : 9) * random.nextDouble() + 0.1;
    double middle = (started + ended) / 2;
    String request =
        "queue=q%d qtime=%d etime=%d Resource_List.ncpus=2"
            .formatted(job % (1 + job / 50), at(queued), job % 5 == 0 ? 0 : at(queued));
    String where =
        "%s exec_host=n%d/%d*2%s%s"
            .formatted(
                request,
                random.nextInt(2 + job / 40),
                random.nextInt(4),
                random.nextBoolean() ? "+m/" + random.nextInt(9) : "",
                random.nextInt(4) == 0 ? "" : " Resource_List.walltime=130:00:00");
    String used = where + " Exit_status=0 resources_used.cput=" + random.nextInt(9999);
    int fate = random.nextInt(16);
    add(queued, record(queued, "Q", job, request));
    if (fate == 0) {
      add(ended, random.nextBoolean() ? record(ended, "D", job, "requestor=a") : "");
      return;
    }
    add(started, start(started, job, where));
    double last = started;
    switch (fate) {
      case 1, 2 -> {
        return; // Its end is lost.
      }
      case 3 -> {
        add(middle, record(middle, "z", job, ""));
        add(middle + 0.01, record(middle + 0.01, "r", job, ""));
      }
      case 4 -> {
        last = middle + 0.01;
        add(middle, record(middle, "R", job, ""));
        add(last, start(last, job, where));
      }
      case 5 -> add(ended + 60, record(ended + 60, "D", job, "requestor=a"));
      case 6 -> add(ended + 30, end(started, ended, job, used));
      case 7 -> add(queued, record(queued, "Q", job, "queue=q").replace(".s;", "[].s;"));
      default -> {}
    }
    add(ended, end(last, ended, job, used));
  }

  private void addSwfJob(int job) {
    double hour = FIRST_HOUR + 4.8 * job;
    String line =
        "%d %d " + job % 7 * 40_000 + " %d %d -1 -1 4 -1 -1 %d 1 1 -1 " + job / 90 + " -1 -1 -1\n";
    long submit = at(hour) - at(FIRST_HOUR);
    int run = random.nextInt(99);
    String whole = String.format(Locale.ROOT, line, 100 * job, submit, run, random.nextInt(9), 1);
    add(hour, whole);
    switch (random.nextInt(12)) {
      case 0 -> add(hour + 50, whole);
      case 1 -> add(hour + 30, String.format(Locale.ROOT, line, 100 * job, submit, run / 2, 2, 3));
      default -> {}
    }
  }

  private void addSeries(int number) {
    double from = FIRST_HOUR + (number < 2 ? 0 : 24 * DAYS * random.nextDouble());
    double to = number % 3 == 2 ? from + 200 : Double.MAX_VALUE;
    double labelled = from + (number == 3 ? 100 : 0);
    double step = number == 1 ? 0.5 : 1;
    int row = 0;
    for (double hour = Math.rint(from); hour < Math.min(to, FIRST_HOUR + 24 * DAYS); hour += step) {
      step = number > 1 && random.nextInt(200) == 0 ? 1 + 7 * random.nextInt(2) : step;
      hour += random.nextInt(150) == 0 ? random.nextInt(60) : 0;
      String line =
          "s%d,%d,%s,%s,%s\n"
              .formatted(
                  number,
                  at(hour) + (number == 4 ? 400 + random.nextInt(60) : 0),
                  hour < labelled ? "" : "r" + random.nextInt(2),
                  random.nextInt(30) == 0 ? "" : random.nextInt(1000) / 7.0,
                  number % 2 == 1 && row++ % 3 > 0 ? "" : random.nextInt(100));
      add(hour, line);
      if (random.nextInt(100) == 0) {
        add(hour + 20, line);
      }
    }
  }
}
