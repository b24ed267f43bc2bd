package myrmex.benchmarks.queue;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;

/** The waits that the policies give on one pool of cores. */
public final class QueuePolicies {
  private static final String SLOWDOWN = "/mean_bounded_slowdown";
  private static final String WAIT = "/mean_wait_s";
  private static final String LONGEST = "/max_wait_s";
  private static final String COLONY = "/policies/colony";
  private static final List<QueueLog> PUBLISHED = List.of(QueueLog.KTH, QueueLog.SDSC);

  private record Case(QueueLog log, String options) {}

  private QueuePolicies() {}

  /** Every policy, on the two logs that have published figures. */
  public static String all(Bench bench) throws IOException, InterruptedException {
    Table table = new Table("Log", "Policy", "Mean bounded slowdown", "Mean wait", "Longest wait");
    List<String> others = List.of("fcfs", "easy", "conservative", "easy++", "fair-share");
    for (QueueLog log : PUBLISHED) {
      List<Bench.Run> run =
          List.of(log.replay(bench, "--plain --policy " + String.join(",", others)));
      addRow(table, log.title, "As logged", run, "/logged");
      others.forEach(name -> addRow(table, "", "`" + name + "`", run, "/policies/" + name));
      addRow(table, "", "`colony`", log.colony(bench, ""), COLONY);
    }
    return table.toString();
  }

  /** The colony with parts of it switched off. */
  public static String ablation(Bench bench) throws IOException, InterruptedException {
    Table table = new Table("Log", "Colony", "Mean bounded slowdown", "Mean wait", "Longest wait");
    for (QueueLog log : PUBLISHED) {
      addRow(table, log.title, "Whole", log.colony(bench, ""), COLONY);
      for (String options :
          List.of(
              "--without seeding",
              "--without neighbours",
              "--without bidirectional",
              "--without prices",
              "--without seeding,neighbours,bidirectional,prices",
              "--steps 0",
              "--steps 0 --without seeding")) {
        addRow(table, "", "`" + options + "`", log.colony(bench, options), COLONY);
      }
    }
    return table.toString();
  }

  private static void addRow(
      Table table, String log, String name, List<Bench.Run> runs, String at) {
    table.row(
        log,
        name,
        Table.number(1, Bench.Run.figures(runs, at + SLOWDOWN)),
        Table.number(0, Bench.Run.figures(runs, at + WAIT)) + " s",
        Table.number(
                1,
                Arrays.stream(Bench.Run.figures(runs, at + LONGEST)).map(s -> s / 86_400).toArray())
            + " days");
  }

  /** The colony over EASY, on later jobs and on other sites. */
  public static String elsewhere(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table("Log", "Options", "`easy`'s mean wait", "Slowdown", "Mean wait", "Longest wait");
    for (Case own :
        List.of(
            new Case(QueueLog.KTH, "--since 1997-03-25"),
            new Case(QueueLog.SDSC, "--since 2001-10-14"),
            new Case(QueueLog.TORQUE, "--cores own"),
            new Case(QueueLog.TORQUE, "--cores -30%"),
            new Case(QueueLog.TORQUE, "--cores -50%"),
            new Case(QueueLog.SLURM, "--cores own"),
            new Case(QueueLog.SLURM, "--cores -30%"),
            new Case(QueueLog.NASA, "--cores own"),
            new Case(QueueLog.NASA, "--load 1.3"),
            new Case(QueueLog.NASA, "--load 1.6"))) {
      List<Bench.Run> runs = own.log().colony(bench, own.options());
      table.row(
          own.log().title,
          "`" + own.options() + "`",
          Table.number(0, Bench.Run.figures(runs, "/policies/easy" + WAIT)[0]) + " s",
          overEasy(runs, SLOWDOWN),
          overEasy(runs, WAIT),
          overEasy(runs, LONGEST));
    }
    return table.toString();
  }

  private static String overEasy(List<Bench.Run> runs, String key) {
    double[] colony = Bench.Run.figures(runs, COLONY + key);
    double[] easy = Bench.Run.figures(runs, "/policies/easy" + key);
    return Table.number(
            2, IntStream.range(0, easy.length).mapToDouble(at -> colony[at] / easy[at]).toArray())
        + " ×";
  }
}
