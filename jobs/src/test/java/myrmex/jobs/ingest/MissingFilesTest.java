package myrmex.jobs.ingest;

import static myrmex.jobs.ingest.PbsLines.at;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A missing day's file is a gap in all curves, and an outage is none. Times are in hours. */
class MissingFilesTest {
  /** A nightly dump is made six minutes after midnight. */
  private static final double AT_NIGHT = 0.1;

  private record Job(double start, double end, String node) {}

  @TempDir Path folder;
  private final List<Job> jobs = new ArrayList<>();

  /** One after another on the node a, for ten days. */
  private void addJobs(double hours, DoublePredicate runsAt) {
    for (double start = 0; start < 240; start += hours) {
      if (runsAt.test(start)) {
        jobs.add(new Job(start, start + hours - 0.01, "a"));
      }
    }
  }

  private static String dated(int day) {
    return LocalDate.of(2024, 10, 26).plusDays(day).format(DateTimeFormatter.BASIC_ISO_DATE);
  }

  private String dump(double from, double to, double now) {
    StringBuilder dump =
        new StringBuilder("JobID|State|Partition|Submit|Start|End|ElapsedRaw|NCPUS|NodeList\n");
    for (Job job : jobs) {
      if (job.start() < to && job.end() >= from) {
        boolean ended = job.end() < now;
        dump.append(
            "%d|%s|q|%d|%3$d|%s|%d|4|%s\n"
                .formatted(
                    jobs.indexOf(job) + 1,
                    ended ? "COMPLETED" : "RUNNING",
                    at(job.start()),
                    ended ? at(job.end()) : "Unknown",
                    at(Math.min(now, job.end())) - at(job.start()),
                    job.node()));
      }
    }
    return dump.toString();
  }

  private String night(int day) {
    return dump(24 * day, 24 * day + 24, 24 * day + 24 + AT_NIGHT);
  }

  /** For each curve, the hours of the slots before which rows are missing, with those after. */
  private static List<String> gaps(Site site) throws Exception {
    return site.rows(
        """
        select series, (time - %d) // 3600 + 1, (next - %1$d) // 3600
        from (select *, lead(time) over (partition by series order by time) as next from series)
        where next > time + 3600 order by all"""
            .formatted(at(0)));
  }

  /** In the first eight days. */
  private static List<String> idleHours(Site site) throws Exception {
    return site.rows(
        "select series, count_if(coalesce(running_cores, cores) = 0) from series where time < %d group by 1 order by 1"
            .formatted(at(192)));
  }

  private Site ingest(Site site) throws Exception {
    site.ingest(site.in(), "--step=1h").assertSucceeded();
    return site;
  }

  @ParameterizedTest
  @CsvSource({"0.5, true", "0.5, false", "17, true", "17, false"})
  void aMissedNightIsAGapUntilItIsAppended(double hours, boolean dated) throws Exception {
    addJobs(hours, start -> true);
    jobs.add(new Job(2, 230, "b"));
    Site site = new Site(folder, "slurm");
    for (int day : new int[] {0, 1, 2, 3, 4, 6, 7}) {
      site.write(dated ? dated(day) : "dump" + day, night(day));
    }

    assertThat(gaps(ingest(site)))
        .containsExactly("a 120 144", "b 120 144", "cluster 120 144", "q 120 144");
    assertThat(idleHours(site)).containsExactly("a 0", "b 0", "cluster 0", "q 0");

    site.write(dated ? dated(5) : "dump5", night(5));
    site.ingest(site.in(), "--append").assertSucceeded();

    assertThat(gaps(site)).isEmpty();
    Site once = new Site(folder.resolve("once"), "slurm");
    once.ingest(site.in(), "--step=1h").assertSucceeded();
    assertThat(site.contents()).isEqualTo(once.contents());
  }

  @Test
  void joinedDumpsThatWereMadeLaterShowTheMissingDay() throws Exception {
    addJobs(0.5, start -> true);
    jobs.add(new Job(2, 60, "b"));
    Site site = new Site(folder, "slurm");
    site.write("joined", dump(0, 24, 999) + dump(24, 48, 999) + dump(72, 96, 999));

    assertThat(gaps(ingest(site))).contains("a 48 72", "cluster 48 72", "q 48 72");
  }

  @Test
  void aDumpOfAPastTimeEndsWithItsLastSubmission() throws Exception {
    addJobs(0.5, start -> true);
    jobs.add(new Job(2, 200, "b"));
    Site site = new Site(folder, "slurm");
    site.write("dump", dump(24, 96, 999));

    assertThat(
            ingest(site)
                .rows(
                    "select series, (max(time) - %d) // 3600 from series group by 1 order by 1"
                        .formatted(at(0))))
        .containsExactly("a 95", "b 95", "cluster 95", "q 95");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOutageThatDumpsCoverHasZeros(boolean nightly) throws Exception {
    addJobs(0.5, start -> start < 90 || start >= 150);
    Site site = new Site(folder, "slurm");
    for (int day = 0; day < (nightly ? 10 : 1); day++) {
      site.write(dated(day), nightly ? night(day) : dump(0, 240, 240));
    }

    assertThat(gaps(ingest(site))).isEmpty();
    assertThat(idleHours(site)).containsExactly("a 60", "cluster 60", "q 60");
  }

  @Test
  void aQuietDumpStartsAtItsFirstEnd() throws Exception {
    addJobs(7, start -> true);
    jobs.add(new Job(2, 230, "b"));
    Site site = new Site(folder, "slurm");
    site.write("dump", dump(72, 240, 240));

    assertThat(
            ingest(site)
                .rows(
                    "select (min(time) - %d) // 3600 from series where kind = 'cluster'"
                        .formatted(at(0))))
        .containsExactly("76");
  }

  /** The server's days start at half past, and the log is too short to count as busy. */
  @Test
  void aMissingDayOfPbsIsAGapUntilItIsAppended() throws Exception {
    String job = "queue=q exec_host=%s/0";
    List<String> days = new ArrayList<>();
    for (int day = 0; day < 5; day++) {
      StringBuilder log = new StringBuilder();
      for (int i = 1; i <= 24; i++) {
        double end = 24 * day + 0.6 + (i - 1) * 23.8 / 23;
        log.append(PbsLines.end(end - 1, end, 100 * day + i, job.formatted("a")));
      }
      days.add(log + (day == 4 ? PbsLines.end(1, 120.4, 999, job.formatted("b")) : ""));
    }
    Site site = new Site(folder, "pbs");
    for (int day : new int[] {0, 1, 2, 4}) {
      site.write(dated(day), days.get(day));
    }

    assertThat(gaps(ingest(site)))
        .containsExactly("a 72 97", "b 72 97", "cluster 72 97", "q 72 97");

    site.write(dated(3), days.get(3));
    site.ingest(site.in(), "--append").assertSucceeded();

    assertThat(gaps(site)).isEmpty();
  }
}
