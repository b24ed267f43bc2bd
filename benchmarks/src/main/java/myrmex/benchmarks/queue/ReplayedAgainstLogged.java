package myrmex.benchmarks.queue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.stream.Collectors;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;

/** How near the replayed mean wait comes to the logged one, with the inferred rules and without. */
public final class ReplayedAgainstLogged {
  private ReplayedAgainstLogged() {}

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table("Log", "Part", "Logged", "`--plain`, `easy`", "Default", "Policy and rules");
    for (QueueLog log : List.of(QueueLog.KTH, QueueLog.SDSC, QueueLog.TORQUE, QueueLog.SLURM)) {
      JsonNode plain = log.replay(bench, "--plain --policy easy").summary();
      JsonNode fitted = log.replay(bench, "--policy easy").summary();
      double logged = number(fitted, "/logged/mean_wait_s");
      table.row(
          log.title,
          "Whole",
          seconds(logged),
          beside(number(plain, "/policies/easy/mean_wait_s"), logged),
          beside(number(fitted, "/baseline/figures/mean_wait_s"), logged),
          "`%s`; %s"
              .formatted(
                  fitted.requiredAt("/baseline/policy").asText(),
                  new TreeSet<>(fitted.required("inferred").findValuesAsText("kind"))
                      .stream().map(kind -> "`" + kind + "`").collect(Collectors.joining(", "))));
      for (String name : List.of("Earlier", "Later")) {
        JsonNode part = fitted.required("test").required(name.toLowerCase(Locale.ROOT));
        double own = number(part, "/logged/mean_s");
        table.row(
            "",
            name,
            seconds(own),
            beside(number(part, "/plain/mean_s"), own),
            beside(number(part, "/replayed/mean_s"), own),
            "");
      }
    }
    return table.toString();
  }

  private static double number(JsonNode node, String pointer) {
    return node.requiredAt(pointer).asDouble();
  }

  private static String seconds(double value) {
    return Table.count((int) Math.round(value)) + " s";
  }

  private static String beside(double replayed, double logged) {
    return String.format(
        Locale.ROOT, "%s, %+.0f%%", seconds(replayed), 100 * (replayed / logged - 1));
  }
}
