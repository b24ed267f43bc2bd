package myrmex.report.usage;

import java.io.IOException;
import java.util.List;
import myrmex.report.Figures;
import myrmex.report.ResultFiles;
import myrmex.report.ResultFiles.Row;
import myrmex.report.Section;
import myrmex.report.Words;

/** The nodes on which runs fail most, beside what their users' other runs would explain. */
final class NodesChapter {
  static final String TITLE = "Nodes";

  private NodesChapter() {}

  static Section of(ResultFiles files) throws IOException {
    Section section = new Section(TITLE);
    List<Row> nodes = UsageTables.read(files, UsageTables.NODES);
    if (nodes.isEmpty()) {
      return section.say("The log does not show whose runs failed on which nodes.");
    }
    long suspects = nodes.stream().filter(NodesChapter::isSuspect).count();
    section.say(
        "%s of the %s %s more failures than chance, a burst or the same users' other runs explain.",
        suspects == 0 ? "None" : Figures.amount((double) suspects),
        Words.count(nodes.size(), "node"),
        suspects > 1 ? "have" : "has");
    if (nodes.stream().noneMatch(node -> node.number("failures") > 0)) {
      return section;
    }
    section.note(
        "The expected failures are those that the node's runs would have had, had they failed as often as"
            + " the same users' runs on the queue's other nodes. A node is a suspect only if chance does"
            + " not explain the rest, nor one user's burst of failures.");
    return new Listing("The most suspect first", UsageTables.NODES)
        .name("Node", "host")
        .amount("Runs", "jobs")
        .amount("Failures", "failures")
        .amount("Expected", "expected_failures")
        .amount("Users with failures", "users_with_failures")
        .column("Suspect", node -> isSuspect(node) ? "yes" : "no")
        .addTo(section, nodes);
  }

  private static boolean isSuspect(Row node) {
    return Boolean.parseBoolean(node.text("suspect"));
  }
}
