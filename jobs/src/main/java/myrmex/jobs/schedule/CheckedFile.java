package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import myrmex.colony.Timeline;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.batch.Batch;
import myrmex.colony.batch.ScheduleFile;
import myrmex.colony.heuristic.ListScheduling;
import myrmex.colony.timeline.TimelineBuilder;
import myrmex.core.BadInputException;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import myrmex.report.schedule.ScheduleResult;
import org.apache.hadoop.fs.Path;

/** The valid timeline that the file of {@code --check} stands for, and how it was read. */
record CheckedFile(Timeline timeline, ScheduleResult.Checked how) {
  static CheckedFile read(Workspace workspace, Path path, Batch batch, Workload workload)
      throws IOException {
    return UserFile.read(
        path,
        "--check",
        workspace.conf(),
        (in, name) -> of(ScheduleFile.read(in, name, batch), name, batch, workload));
  }

  private static CheckedFile of(ScheduleFile file, String name, Batch batch, Workload workload) {
    if (!file.hasStarts()) {
      requireFit(file, name, batch);
      return new CheckedFile(
          earliest(workload, file, file.line(), new double[workload.tasks()]),
          new ScheduleResult.Checked(name, false, 0));
    }
    Timeline given = new Timeline(file.machineOf(), file.start());
    if (TimelineCheck.faultOf(workload, given).isEmpty()) {
      return new CheckedFile(given, new ScheduleResult.Checked(name, true, 0));
    }
    double tolerance = file.tolerance();
    // Two roundings of half a unit each may, as doubles, sum to a little more than the unit.
    requireValid(batch, workload, given, tolerance + 4 * Math.ulp(latestStart(file)), name);
    return new CheckedFile(
        earliest(workload, file, file.start(), file.start()),
        new ScheduleResult.Checked(name, true, tolerance));
  }

  private static double latestStart(ScheduleFile file) {
    return Arrays.stream(file.start()).max().orElseThrow();
  }

  private static void requireFit(ScheduleFile file, String name, Batch batch) {
    for (int task = 0; task < file.machineOf().length; task++) {
      int machine = file.machineOf()[task];
      if (Double.isInfinite(batch.problem().time(task, machine))) {
        throw BadInputException.at(
            name,
            (long) file.line()[task],
            "task %s does not fit %s."
                .formatted(taskName(batch, task), machineName(batch, machine)));
      }
    }
  }

  /** Each task in the order of its rank, but after its parents, starts as early as it may. */
  private static Timeline earliest(
      Workload workload, ScheduleFile file, double[] rank, double[] notBefore) {
    TimelineBuilder builder = new TimelineBuilder(workload);
    for (int task : ListScheduling.parentsFirst(workload, rank)) {
      int machine = file.machineOf()[task];
      builder.place(task, machine, builder.earliestFrom(task, machine, notBefore[task]));
    }
    return builder.build();
  }

  /** Refuses a timeline that breaks a rule, in the names that the user knows. */
  static void requireValid(
      Batch batch, Workload workload, Timeline timeline, double tolerance, String subject) {
    Optional<String> fault =
        new TimelineCheck(
                workload,
                task -> taskName(batch, task),
                machine -> machineName(batch, machine),
                tolerance)
            .fault(timeline);
    if (fault.isPresent()) {
      throw new BadInputException(subject + " is not a valid schedule: " + fault.get() + ".");
    }
  }

  private static String taskName(Batch batch, int task) {
    Object name = batch.taskName(task);
    return name instanceof Number ? name.toString() : BadInputException.quote(name.toString());
  }

  private static String machineName(Batch batch, int machine) {
    Object name = batch.machineName(machine);
    return name instanceof Number ? "machine " + name : BadInputException.quote(name.toString());
  }
}
