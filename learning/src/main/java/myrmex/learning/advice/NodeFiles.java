package myrmex.learning.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The lines of the files that an administrator applies. */
public final class NodeFiles {
  /** The name of the file for {@link #scontrol}. */
  public static final String SCONTROL = "nodes.scontrol";

  static final String FIRST_LINE = "# Written by myrmex thermal advise.";

  private static final List<String> SLURM_HEAD =
      List.of(
          FIRST_LINE,
          "# Slurm uses the nodes of the lowest weight first.",
          "# Slurm refuses a node that is defined twice, so in slurm.conf put an Include of this file",
          "# in place of the NodeName lines.");

  private static final List<String> WITHOUT_HARDWARE =
      List.of(
          "# These lines have no hardware. Give it in a line NodeName=DEFAULT before the Include, or run",
          "# thermal advise with --nodes. A node that is not listed has weight 1, and is used first.");

  private static final List<String> PBS_HEAD =
      List.of(
          FIRST_LINE,
          "# Apply it with: qmgr < nodes.qmgr",
          "# PBS uses the nodes of the highest priority first, if sched_priv/sched_config has this as",
          "# its first node_sort_key, which is the default. qmgr cannot set it.",
          "#   node_sort_key: \"sort_priority HIGH\" ALL");

  private NodeFiles() {}

  /**
   * The lines of {@link Scheduler#file}.
   *
   * @param settings further lines, which go before the nodes
   */
  public static List<String> settings(Advice advice, List<String> settings) {
    List<String> lines = new ArrayList<>(head(advice));
    lines.addAll(settings);
    boolean wasRanked = true;
    for (Advice.Node node : advice.nodes()) {
      if (wasRanked && node.server() == null) {
        lines.add("# The model lacks these nodes, so they come after those that it has.");
      }
      wasRanked = node.server() != null;
      lines.add(line(advice, node));
    }
    return lines;
  }

  private static List<String> head(Advice advice) {
    if (advice.scheduler() == Scheduler.PBS) {
      return PBS_HEAD;
    }
    return advice.nodes().stream().allMatch(node -> node.definition().fields().isEmpty())
        ? Stream.concat(SLURM_HEAD.stream(), WITHOUT_HARDWARE.stream()).toList()
        : SLURM_HEAD;
  }

  private static String line(Advice advice, Advice.Node node) {
    return switch (advice.scheduler()) {
      case SLURM ->
          String.join(
              " ",
              Stream.concat(
                      Stream.of("NodeName=" + node.name(), "Weight=" + advice.setting(node)),
                      node.definition().fields().stream())
                  .toList());
      case PBS -> "set node " + node.name() + " priority = " + advice.setting(node);
    };
  }

  /** Commands that give a running Slurm the same weights. scontrol takes no comments. */
  public static List<String> scontrol(Advice advice) {
    return advice.nodes().stream()
        .map(node -> "update NodeName=" + node.name() + " Weight=" + node.weight())
        .toList();
  }
}
