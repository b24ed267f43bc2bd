package myrmex.benchmarks.cloud;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.pipeline.SqlPipeline;

/** The finished runs of the Google 2011 trace as DuckDB finds them, and slices of them. */
final class GoogleBatch {
  /** A slice's tasks, and how many VMs of the default fleet's first types it has. */
  enum Slice {
    THIRTY(30, List.of(1, 1)),
    HUNDRED(100, List.of(1, 1, 1)),
    THREE_HUNDRED(300, List.of(1, 1, 1, 1)),
    THOUSAND(1000, List.of(1, 1, 1, 1, 1, 1)),
    TEN_THOUSAND(10_000, List.of(4, 5, 5, 4, 2, 2));

    private final int tasks;

    @SuppressWarnings("ImmutableEnumChecker") // List.of never changes.
    private final List<Integer> counts;

    Slice(int tasks, List<Integer> counts) {
      this.tasks = tasks;
      this.counts = counts;
    }
  }

  /** Columns are numbered as in the trace: time, job, index, event type, CPU and memory. */
  private static final String RUNS =
      """
      WITH submitted AS (
        SELECT *, rowid AS place, max(CASE column05 WHEN 0 THEN greatest(column00, 600000000) END)
          OVER (PARTITION BY column02, column03 ORDER BY column00) AS submit
        FROM task_events),
      runs AS (
        SELECT *, lead(column00) OVER task AS next_time, lead(column05) OVER task AS next_type
        FROM submitted WHERE column05 BETWEEN 1 AND 6
        WINDOW task AS (PARTITION BY column02, column03 ORDER BY column00, place))
      SELECT (next_time - column00) / 1e6, coalesce(column09, 0), coalesce(column10, 0),
        (coalesce(submit, column00) - min(coalesce(submit, column00)) OVER ()) / 1e6
      FROM runs
      WHERE column05 = 1 AND next_type = 4 AND column00 > 0 AND next_time < 9223372036854775807
      ORDER BY column02, column03, column00, place
      """;

  private final Bench bench;
  private final List<Job> arriving = new ArrayList<>();

  /** A request of 0 becomes the median, as it does in {@code schedule}. */
  GoogleBatch(Bench bench) throws IOException {
    this.bench = bench;
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      SqlPipeline.load(sql, bench.data("google-2011"), "task_events");
      try (ResultSet run = sql.executeQuery(RUNS)) {
        while (run.next()) {
          arriving.add(
              new Job(
                  "t" + arriving.size(),
                  run.getDouble(1),
                  run.getDouble(2),
                  run.getDouble(3),
                  run.getDouble(4)));
        }
      }
    } catch (SQLException e) {
      throw new IOException(e);
    }
    double cpu = median(Job::cpu);
    double memory = median(Job::memory);
    arriving.replaceAll(
        job ->
            new Job(
                job.id(),
                job.seconds(),
                job.cpu() > 0 ? job.cpu() : cpu,
                job.memory() > 0 ? job.memory() : memory,
                job.release()));
  }

  private double median(ToDoubleFunction<Job> request) {
    double[] positive =
        arriving.stream().mapToDouble(request).filter(each -> each > 0).sorted().toArray();
    return positive[positive.length / 2];
  }

  private List<Job> atOnce() {
    return arriving.stream()
        .map(job -> new Job(job.id(), job.seconds(), job.cpu(), job.memory(), 0))
        .toList();
  }

  Case whole() throws IOException {
    return named("Google", atOnce(), Vm.fleet(bench));
  }

  Case withArrivals() throws IOException {
    return named("Google as submitted", arriving, Vm.fleet(bench));
  }

  Case slice(Slice slice) throws IOException {
    List<Vm> vms = Vm.fleet(bench, slice.counts.stream().mapToInt(Integer::intValue).toArray());
    return named("Slice", draw(atOnce(), slice.tasks, vms), vms);
  }

  private Case named(String name, List<Job> jobs, List<Vm> vms) throws IOException {
    return Case.of(
        bench,
        "%s, %s tasks on %d VMs".formatted(name, Table.count(jobs.size()), vms.size()),
        jobs,
        vms);
  }

  /**
   * Draws tasks that fit, with their number as the seed. While the longest takes over half of the
   * time that their area needs, another is drawn in its place.
   */
  static List<Job> draw(List<Job> all, int tasks, List<Vm> vms) {
    ToDoubleFunction<Job> shortest =
        job -> vms.stream().mapToDouble(job::timeOn).min().orElseThrow();
    List<Job> pool = new ArrayList<>(all);
    pool.removeIf(job -> Double.isInfinite(shortest.applyAsDouble(job)));
    Collections.shuffle(pool, new Random(tasks));
    List<Job> drawn = new ArrayList<>(pool.subList(0, tasks));
    for (Iterator<Job> rest = pool.listIterator(tasks); rest.hasNext(); ) {
      Job longest = Collections.max(drawn, Comparator.comparingDouble(shortest));
      double area =
          Math.max(area(drawn, Job::cpu, vms, Vm::cpu), area(drawn, Job::memory, vms, Vm::memory));
      if (shortest.applyAsDouble(longest) <= area / 2) {
        return drawn;
      }
      drawn.set(drawn.indexOf(longest), rest.next());
    }
    throw new IllegalStateException("no " + tasks + " tasks keep " + vms.size() + " VMs busy");
  }

  private static double area(
      List<Job> jobs, ToDoubleFunction<Job> request, List<Vm> vms, ToDoubleFunction<Vm> size) {
    return jobs.stream().mapToDouble(job -> job.seconds() * request.applyAsDouble(job)).sum()
        / vms.stream().mapToDouble(vm -> vm.speed() * size.applyAsDouble(vm)).sum();
  }
}
