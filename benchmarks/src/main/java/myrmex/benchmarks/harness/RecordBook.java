package myrmex.benchmarks.harness;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.core.TextTable;

/** A folder with the best schedule of each instance whose published record was beaten. */
public final class RecordBook {
  private static final String INTRODUCTION =
      """
      # Schedules that beat a published record

      `benchmarks/run` writes this folder. Each file gives a machine for every task, both numbered from 0 in the
      order of the instance's file. The makespans below are recomputed from these files. The published records
      are by Gogos et al. 2016; [the benchmarks page](../../docs/benchmarks.md) describes the instances.

      """;

  private final Path folder;
  private final List<Published> instances;

  RecordBook(Path folder, List<Published> instances) {
    this.folder = folder;
    this.instances = instances;
  }

  /** Keeps the schedule if it beats both the record and the one already kept. */
  void offer(Published instance, Problem problem, Schedule schedule) throws IOException {
    Path file = file(instance);
    if (!instance.isBeatenBy(schedule.makespan())
        || (Files.exists(file) && makespan(problem, file) <= schedule.makespan())) {
      return;
    }
    StringBuilder text = new StringBuilder("task,machine\n");
    for (int task = 0; task < problem.tasks(); task++) {
      text.append(task).append(',').append(schedule.machineOf(task)).append('\n');
    }
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    writeIndex();
  }

  private Path file(Published instance) {
    return folder.resolve(instance.shortName() + ".csv");
  }

  private static double makespan(Problem problem, Path file) throws IOException {
    int[] machineOf = new int[problem.tasks()];
    Arrays.fill(machineOf, -1);
    try (InputStream in = Files.newInputStream(file);
        TextTable table = TextTable.open(in, file.toString(), List.of("task", "machine"))) {
      for (TextTable.Row row; (row = table.next()) != null; ) {
        machineOf[(int) row.number("task")] = (int) row.number("machine");
      }
    }
    return Schedule.evaluate(problem, machineOf).makespan();
  }

  private void writeIndex() throws IOException {
    Table table = new Table("Instance", "Our makespan", "Published record");
    for (Published instance : instances) {
      if (Files.exists(file(instance))) {
        table.row(
            "[%s](%s.csv)".formatted(instance.label(), instance.shortName()),
            String.format(Locale.ROOT, "%.3f", makespan(instance.read(), file(instance))),
            String.format(Locale.ROOT, "%.2f", instance.recordMakespan()));
      }
    }
    Files.writeString(folder.resolve("README.md"), INTRODUCTION + table);
  }
}
