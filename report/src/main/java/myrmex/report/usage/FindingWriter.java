package myrmex.report.usage;

import static myrmex.report.Figures.amount;
import static myrmex.report.Figures.percent;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import myrmex.queue.Ending;
import myrmex.queue.load.Utilisation;
import myrmex.queue.usage.Consumption;
import myrmex.queue.usage.NodeRecord;
import myrmex.queue.usage.Problem;
import myrmex.queue.usage.Share;
import myrmex.queue.usage.Waits;
import myrmex.queue.usage.Waste;
import myrmex.queue.usage.WasteSum;
import myrmex.report.Words;
import org.apache.commons.lang3.StringUtils;

/**
 * Says what each problem is, and what to do about it.
 *
 * @param format the log's, for the names of its scheduler's commands and settings
 */
record FindingWriter(Consumption total, String format) {
  private static final int MOST_NAMED = 3;

  private record Text(String headline, String detail, String action) {}

  Finding write(Problem problem) {
    if (problem instanceof Problem.Wasted wasted) {
      return finding(UsageTables.keyOf(wasted.kind()), problem, textOf(wasted), WasteChapter.TITLE);
    } else if (problem instanceof Problem.FailingNodes nodes) {
      return finding("failing_nodes", problem, textOf(nodes), NodesChapter.TITLE);
    } else if (problem instanceof Problem.IdleWhileWaiting idle) {
      return finding("idle_while_waiting", problem, textOf(idle), LoadChapter.TITLE);
    } else if (problem instanceof Problem.SpareCores spare) {
      return finding("spare_cores", problem, textOf(spare), LoadChapter.TITLE);
    }
    return finding("long_waits", problem, textOf((Problem.LongWaits) problem), WaitsChapter.TITLE);
  }

  private static Finding finding(String kind, Problem problem, Text text, String chapter) {
    return new Finding(
        kind,
        problem.coreHours(),
        problem.waitHours(),
        text.headline(),
        text.detail().strip(),
        text.action(),
        chapter);
  }

  /** The words for this scheduler, in brackets. */
  private String hint(String slurm, String pbs) {
    String own = format.equals("slurm") ? slurm : format.equals("pbs") ? pbs : "";
    return own.isEmpty() ? "" : " (" + own + ")";
  }

  private String loss(double coreHours) {
    return "%s core-hours, %s of all"
        .formatted(amount(coreHours), percent(coreHours / total.coreHours()));
  }

  private Text textOf(Problem.Wasted wasted) {
    WasteSum sum = wasted.sum();
    String runs = Words.count((long) sum.cases(), "run");
    String loss = loss(sum.wastedInCases());
    String who = who(wasted);
    return switch (wasted.kind()) {
      case TIMEOUTS ->
          new Text(
              "%s hit the wall time, and took %s.".formatted(runs, loss),
              who,
              "Ask whether these jobs save their state; if so, little was lost. If not, allow a longer"
                  + " limit or help them to checkpoint before it"
                  + hint("sbatch --signal warns a job in time", "")
                  + ".");
      case FAILURES ->
          new Text(
              "%s failed, and took %s.".formatted(runs, loss),
              who + causes(),
              "Go through the longest failed runs with their owners, and have them try a short run"
                  + " before a long one.");
      case CANCELLATIONS ->
          new Text(
              "%s cancelled or killed, after taking %s."
                  .formatted(Words.count((long) sum.cases(), "run was", "runs were"), loss),
              who,
              "Ask the owners why. Jobs that hang, or go wrong unnoticed, need a check that ends them early.");
      case INTERRUPTIONS ->
          new Text(
              "%s preempted or requeued, after taking %s."
                  .formatted(Words.count((long) sum.cases(), "run was", "runs were"), loss),
              who,
              "Have jobs that can be preempted checkpoint, and give them time to"
                  + hint("GraceTime, PreemptExemptTime", "preempt_order")
                  + ". If nobody preempts, find out why jobs are requeued.");
      case IDLE_CORES ->
          new Text(
              "%s kept under %s of the cores busy, and wasted %s."
                  .formatted(runs, percent(Waste.IDLE_BELOW), loss),
              who + unjudged(sum, "CPU time"),
              "Show the owners their jobs' CPU use"
                  + hint("seff", "qstat -f")
                  + ". They should ask for fewer cores, or start as many processes as they ask for.");
      case UNUSED_MEMORY ->
          new Text(
              "%s used under %s of the memory requested, and left %s GiB-hours unused."
                  .formatted(runs, percent(Waste.OVERSIZED_BELOW), amount(sum.wastedInCases())),
              "That is %s of the memory requested by runs whose use is known. %s"
                  .formatted(percent(sum.wastedInCases() / sum.held()), who),
              "Have the owners request what their jobs use, and check the default"
                  + hint("DefMemPerCPU", "resources_default")
                  + ". Memory that is reserved keeps other jobs off a node.");
      case UNUSED_WALL_TIME ->
          new Text(
              "%s finished in under %s of the wall time requested."
                  .formatted(runs, percent(Waste.OVERSIZED_BELOW)),
              "What they left unused is %s of all that finished runs requested, and they waited %s hours. %s"
                  .formatted(
                      percent(sum.wastedInCases() / sum.held()), amount(wasted.waitHours()), who),
              "Have the owners request less, and lower the default"
                  + hint("DefaultTime", "resources_default.walltime")
                  + ". A short request fits into gaps, so backfill starts it sooner.");
    };
  }

  /** The fewest users who have half of it between them, up to a few. */
  private static String who(Problem.Wasted wasted) {
    double all = wasted.sum().wastedInCases();
    double part = 0;
    double runs = 0;
    int named = 0;
    for (; named < Math.min(MOST_NAMED, wasted.users().size()) && part < all / 2; named++) {
      WasteSum own = wasted.users().get(named).consumption().waste(wasted.kind());
      part += own.wastedInCases();
      runs += own.cases();
    }
    List<String> names = wasted.users().stream().limit(named).map(Share::name).toList();
    return named == 0
        ? ""
        : StringUtils.capitalize(
            "%s of the %s comes from %s of %s%s. "
                .formatted(
                    percent(part / all),
                    Double.isNaN(wasted.coreHours()) ? "excess" : "loss",
                    Words.count((long) runs, "run"),
                    names.stream().allMatch(name -> name.matches("\\d+"))
                        ? named == 1 ? "user " : "users "
                        : "",
                    Words.list(names.stream().map(Words::name).toList())));
  }

  private String causes() {
    long memory = total.runs(Ending.OUT_OF_MEMORY);
    long node = total.runs(Ending.NODE_FAILURE);
    return (memory == 0 ? "" : "%s ran out of memory. ".formatted(Words.count(memory, "run")))
        + (node == 0 ? "" : "%s lost a node. ".formatted(Words.count(node, "run")));
  }

  private String unjudged(WasteSum sum, String what) {
    double share = 1 - sum.judgedCoreHours() / total.coreHours();
    return share < 0.01
        ? ""
        : "The log lacks the %s for %s of the core-hours.".formatted(what, percent(share));
  }

  private Text textOf(Problem.FailingNodes problem) {
    List<NodeRecord> nodes = problem.nodes();
    List<String> names =
        nodes.stream().limit(MOST_NAMED).map(node -> Words.name(node.host())).toList();
    String others =
        nodes.size() > MOST_NAMED ? " and %d more".formatted(nodes.size() - MOST_NAMED) : "";
    return new Text(
        "Runs fail unusually often on %s: %s, where %s would be expected."
            .formatted(
                others.isEmpty() ? Words.list(names) : String.join(", ", names) + others,
                Words.count(nodes.stream().mapToLong(NodeRecord::failures).sum(), "failure"),
                amount(nodes.stream().mapToDouble(NodeRecord::expectedFailures).sum())),
        "The same users' runs on other nodes fail less. The extra failures took %s core-hours.%s"
            .formatted(
                amount(problem.coreHours()),
                nodes.stream().allMatch(node -> node.usersWithFailures() == 1)
                    ? " Only one user's runs fail there, so look at those jobs first."
                    : ""),
        "Take %s out of service%s, and check the hardware, the mounts and the system log."
            .formatted(
                nodes.size() == 1 ? "the node" : "these nodes",
                hint("scontrol update State=DRAIN", "pbsnodes -o")));
  }

  private static Text textOf(Problem.IdleWhileWaiting problem) {
    double standstill = problem.load().idle().standstillHours();
    return new Text(
        "On average %s cores stood free while jobs waited for them, %s of the capacity."
            .formatted(
                amount(problem.freeCores()),
                percent(problem.freeCores() / problem.load().capacity().cores())),
        StringUtils.capitalize(percent(problem.share()))
            + " of the waiting was for such cores. "
            + (standstill < 1
                ? ""
                : "For %s next to nothing ran, as in an outage. "
                    .formatted(Words.duration(standstill * 3600)))
            + "The log cannot tell whether free cores were down, reserved or of the wrong kind.",
        "Before you buy nodes, see what keeps waiting jobs off the free ones: draining for maintenance,"
            + " limits for each user, queues tied to their own nodes, or backfill that is off.");
  }

  private static Text textOf(Problem.SpareCores problem) {
    Utilisation load = problem.load();
    return new Text(
        "%s of the %s cores were hardly needed: %s core-hours."
            .formatted(
                amount(problem.cores()),
                amount((double) load.capacity().cores()),
                amount(problem.coreHours())),
        "For 95%% of the time, the running and the waiting jobs together asked for at most %s cores."
            .formatted(amount(load.idle().demandP95Cores())),
        "Let idle nodes power down, or open the cluster to more work.");
  }

  private static Text textOf(Problem.LongWaits problem) {
    Waits queue = problem.queue();
    String bySize =
        problem.sizes().size() < 2
            ? ""
            : problem.sizes().stream()
                .max(Comparator.comparingDouble(Waits::eligibleP90S))
                .map(
                    size ->
                        " In the whole cluster jobs of %s wait longest: one in ten, %s or more."
                            .formatted(size.name(), Words.duration(size.eligibleP90S())))
                .orElse("");
    return new Text(
        "One job in ten waits %s or more%s."
            .formatted(
                Words.duration(queue.eligibleP90S()),
                queue.name().isEmpty() ? "" : " in the queue " + Words.name(queue.name())),
        String.format(
            Locale.ROOT,
            "%s %,d runs waited %s hours in all%s.%s",
            queue.name().isEmpty() ? "The" : "Its",
            queue.runs(),
            amount(problem.waitHours()),
            queue.showsHolds()
                ? ", not counting holds and dependencies"
                : "; the log does not show how much of that was holds and dependencies",
            bySize),
        "Compare the cores that wait with those that run. If other queues have room, move nodes or"
            + " jobs; if a few users fill the queue, limit them or use fair share.");
  }
}
