package myrmex.benchmarks;

import java.io.IOException;
import java.util.stream.Stream;

/** The {@code grid} commands on their defaults. */
final class GridDefaults {
  private GridDefaults() {}

  static String compete(Bench bench) throws IOException, InterruptedException {
    Bench.Run run = run(bench, "compete");
    return StudyRows.of(run, "verdicts.csv")
            .table("match_s", "load", "policy", "value", "rival", "rival_value", "lead", "outcome")
        + "\n"
        + StudyRows.of(run, "results.csv")
            .where("load", "0.8"::equals)
            .where("policy", policy -> policy.matches("central.*|.*-(2|8|32)|.*-8-unweighted"))
            .table(
                "match_s",
                "policy",
                "response_s",
                "requests_per_hour",
                "conflicts_per_task",
                "messages_per_task")
        + took(run);
  }

  private static Bench.Run run(Bench bench, Object... words)
      throws IOException, InterruptedException {
    return bench.myrmex("2g", Stream.concat(Stream.of("grid"), Stream.of(words)).toArray());
  }

  private static String took(Bench.Run run) {
    return "\nThe command took %s for %d seeds.\n"
        .formatted(Table.seconds(run.seconds()), run.summary().required("seeds").asInt());
  }
}
