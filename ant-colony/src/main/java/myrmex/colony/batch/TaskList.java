package myrmex.colony.batch;

import it.unimi.dsi.fastutil.objects.Object2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import myrmex.colony.Problem;
import myrmex.colony.Task;
import myrmex.core.BadInputException;
import myrmex.core.TextTable;
import myrmex.core.UnknownColumns;
import myrmex.core.VmType;

/**
 * A user's own CSV of tasks: {@code id} and {@code duration}, and optionally {@code cpu}, {@code
 * memory}, {@code deadline}, {@code release}, {@code after}, {@code output} and a {@code
 * duration.TYPE} for any VM type.
 */
public final class TaskList {
  private static final String OWN_TIME = "duration.";
  private static final List<String> KNOWN =
      List.of("id", "duration", "cpu", "memory", "deadline", "release", "after");

  private static final String ASKED =
      "(resource_list\\.)?((n|num(ber)?([ _-]?of)?|req(uest(ed)?|uired)?|alloc(ated)?|min|max)[ _-]?)?";
  private static final String OF_TASK =
      "([ _-]?(per[ _-]?(task|job|cpu|core)|count|cores|req(uest(ed|s)?|uired)?|limit|[kmg]i?b))*( ?[(\\[].*)?";

  /** What other tools call a column. A schedule that ignored one of these would be wrong. */
  private static final List<Map.Entry<String, String>> OTHER_NAMES =
      List.of(
          Map.entry("cpu", ASKED + "(v?cpus?|v?cores?|procs?|processors?|threads?|ppn)" + OF_TASK),
          Map.entry("memory", ASKED + "([pv]?mem(ory)?|ram)" + OF_TASK),
          Map.entry(
              "after",
              "(depend(s|ent|enc(y|ies))?|deps?|parents?|pred(s|ecessors?)?|prereq(uisite)?s?|requires|needs"
                  + "|upstream|follows|runs?[ _-]?after|blocked[ _-]?by|waits?[ _-]?for)"
                  + "([ _-]?(on|ids?|tasks?|jobs?))*|after[^a-z].*"),
          Map.entry(
              "release",
              "(released?|arriv(al|es?|ed)|submit(ted)?|submission|ready|earliest([ _-]?start)?|not[ _-]?before)"
                  + "([ _-]?(time|date|at|s|secs?|seconds))*( ?[(\\[].*)?"),
          Map.entry("output", "(out(put)?|data|transfer)[ _-]?[(\\[]?(size|bytes|[kmg]i?b).*"));

  /** Over 30 years: a list that starts so late has dates in seconds since 1970. */
  private static final double TIMESTAMP = 1e9;

  private final NamedFleet fleet;
  private final List<String> ownColumns;

  /** Which of a task's own times is for a VM type of this name. */
  private final Map<String, Integer> placeOfType = new HashMap<>();

  private final Object2LongOpenHashMap<String> lineOfId = new Object2LongOpenHashMap<>();
  private final Object2DoubleOpenHashMap<String> outputOfId = new Object2DoubleOpenHashMap<>();
  private final AfterColumn after;

  private final List<String> known = new ArrayList<>(KNOWN);

  /** Without {@code after}, an {@code output} means nothing, and may well be a file's name. */
  private final boolean readsOutput;

  private TaskList(TextTable table, String file, NamedFleet fleet) {
    this.after = new AfterColumn(file, lineOfId.keySet());
    this.readsOutput = table.columns().contains("after");
    if (readsOutput) {
      known.add("output");
    }
    this.fleet = fleet;
    this.ownColumns = table.columns().stream().filter(name -> name.startsWith(OWN_TIME)).toList();
    for (VmType type : fleet.fleet().types()) {
      known.add(ownColumnOf(type));
      int place = ownColumns.indexOf(ownColumnOf(type));
      if (place >= 0) {
        placeOfType.put(type.name(), place);
      }
    }
    for (String column : ownColumns) {
      if (!placeOfType.containsValue(ownColumns.indexOf(column))) {
        throw table.headerFault(
            "the column %s names no VM type of %s; rename it, or add that type."
                .formatted(BadInputException.quote(column), fleet.name()));
      }
    }
    refuseOtherNames(table);
  }

  private void refuseOtherNames(TextTable table) {
    for (String column : table.columns()) {
      for (Map.Entry<String, String> names : OTHER_NAMES) {
        String meant = names.getKey();
        if (known.contains(meant)
            && !table.columns().contains(meant)
            && column.matches(names.getValue())) {
          throw table.headerFault(
              "the column %s would be ignored. Name it %s if that is meant, and otherwise something less like it."
                  .formatted(BadInputException.quote(column), meant));
        }
      }
      if (column.matches(
          "(cpu|mem|memory|deadline|duration)[^a-z.].*|cpus|vcpus?|mem|ram|deadlines")) {
        throw table.headerFault(
            "the column %s would be ignored; the known ones are id, duration, cpu, memory, deadline, release, after, output and duration.TYPE. Rename it."
                .formatted(BadInputException.quote(column)));
      }
    }
  }

  private static String ownColumnOf(VmType type) {
    return OWN_TIME + type.name().toLowerCase(Locale.ROOT);
  }

  public static FleetBatch read(InputStream in, String file, NamedFleet fleet) throws IOException {
    List<Task> tasks = new ArrayList<>();
    List<String> ignored;
    TaskList list;
    try (TextTable table = TextTable.open(in, file, List.of("id", "duration"))) {
      list = new TaskList(table, file, fleet);
      ignored = UnknownColumns.of(table, list.known);
      for (TextTable.Row row; (row = table.next()) != null; ) {
        FleetBatch.requireRoom(tasks.size(), list.ownColumns.size(), file);
        tasks.add(list.task(row));
      }
    }
    if (tasks.isEmpty()) {
      throw new BadInputException(
          file + ": the batch is empty; add a row for each task under the header.");
    }
    if (tasks.stream().allMatch(task -> task.releaseSeconds() >= TIMESTAMP)) {
      throw new BadInputException(
          file
              + ": every release is over 30 years away. It counts seconds from the start of the batch, so subtract the earliest.");
    }
    return FleetBatch.of(
        tasks,
        list.after.build(tasks, list.outputOfId::getDouble),
        fleet,
        FleetBatch.Origin.ofFile(file, ignored, 0));
  }

  private Task task(TextTable.Row row) {
    String id = row.text("id").orElseThrow(() -> row.fault("id is empty; give each task one."));
    row.requireNotATotal(id);
    long earlier = lineOfId.put(id, row.line());
    if (earlier != 0) {
      throw row.fault(
          "the id %s is on line %d too; give each task its own."
              .formatted(BadInputException.quote(id), earlier));
    }
    row.text("after").ifPresent(parents -> after.add(id, parents, row.line()));
    after.requireRoom();
    if (readsOutput && row.text("output").isPresent()) {
      outputOfId.put(id, optional(row, "output", 0));
    }
    double[] ownTimes = new double[ownColumns.size()];
    for (int place = 0; place < ownTimes.length; place++) {
      ownTimes[place] = optional(row, ownColumns.get(place), Double.NaN);
    }
    Listed task =
        new Listed(
            id,
            optional(row, "duration", Double.NaN),
            optional(row, "cpu", 0),
            optional(row, "memory", 0),
            optional(row, "deadline", Double.POSITIVE_INFINITY),
            optional(row, "release", 0),
            ownTimes,
            placeOfType);
    requireSchedulable(task, row);
    return task;
  }

  private void requireSchedulable(Listed task, TextTable.Row row) {
    boolean fits = false;
    for (VmType type : fleet.fleet().types()) {
      if (type.fits(task.cpu(), task.memory())) {
        if (!Double.isNaN(task.durationSeconds())) {
          return;
        }
        fits = true;
        if (Double.isNaN(task.secondsOn(type.name()))) {
          throw row.fault(
              "duration is empty, and there is no duration.%s; give a number."
                  .formatted(type.name()));
        }
      }
    }
    if (!fits) {
      throw row.fault(
          "task %s asks for CPU %s and memory %s, and no VM of %s has both; add a VM type that does."
              .formatted(
                  BadInputException.quote(task.id()), task.cpu(), task.memory(), fleet.name()));
    }
  }

  private static double optional(TextTable.Row row, String column, double absent) {
    if (row.text(column).isEmpty()) {
      return absent;
    }
    double value = row.notNegative(column);
    if (value > Problem.LONGEST_TIME) {
      throw row.outOfRange(column, "at most 1e100");
    }
    return value;
  }

  private record Listed(
      String id,
      double durationSeconds,
      double cpu,
      double memory,
      double deadlineSeconds,
      double releaseSeconds,
      double[] ownTimes,
      Map<String, Integer> placeOfType)
      implements Task {
    @Override
    public double secondsOn(String vmType) {
      Integer place = placeOfType.get(vmType);
      return place == null ? Double.NaN : ownTimes[place];
    }
  }
}
