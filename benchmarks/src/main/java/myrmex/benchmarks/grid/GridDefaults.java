package myrmex.benchmarks.grid;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.grid.study.Estimate;
import org.apache.commons.lang3.ArrayUtils;

/** The {@code grid} commands on their defaults. */
public final class GridDefaults {
  private GridDefaults() {}

  public static String compete(Bench bench) throws IOException, InterruptedException {
    Bench.Run run = run(bench, "compete");
    return verdicts(run, "match_s", "load")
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

  public static String auction(Bench bench) throws IOException, InterruptedException {
    Bench.Run run = run(bench, "auction");
    String[] figures = {"welfare_to_optimum", "revenue", "fairness", "messages", "price_distance"};
    return means("Synthetic jobs", run, figures)
        + "\n"
        + means("The PBS month", run(bench, "auction", "--jobs", jobs(bench)), figures)
        + "\n"
        + StudyRows.of(run, "results.csv")
            .where("policy", "second-price"::equals)
            .where("stay_rounds", "10"::equals)
            .table(
                "policy",
                "stay_rounds",
                "budget_share",
                "consumers",
                "welfare_to_optimum",
                "price_distance")
        + took(run);
  }

  public static String economy(Bench bench) throws IOException, InterruptedException {
    Bench.Run run = run(bench, "economy");
    String[] figures = {"success", "work_done", "cost_per_work", "time_per_work"};
    return means("Synthetic jobs", run, figures)
        + "\n"
        + means("The PBS month", run(bench, "economy", "--jobs", jobs(bench)), figures)
        + "\n"
        + verdicts(run, "budget_factor", "deadline_factor")
        + took(run);
  }

  public static String discover(Bench bench) throws IOException, InterruptedException {
    Bench.Run run = run(bench, "discover");
    StudyRows results = StudyRows.of(run, "results.csv");
    return means(
            "10,000 nodes",
            run,
            "success_to_flooding",
            "messages",
            "upkeep_messages",
            "hops",
            "centre_load",
            "busiest_load")
        + "\n"
        + results
            .where("policy", "swc"::equals)
            .table(
                "policy",
                "nodes",
                "topology",
                "skew",
                "churn",
                "success_to_flooding",
                "messages_to_flooding")
        + "\n"
        + results
            .where("nodes", "10000"::equals)
            .where("skew", "0"::equals)
            .where("churn", "0"::equals)
            .where("policy", policy -> policy.matches("swc.*|flooding"))
            .table("topology", "policy", "clustering_coefficient", "path_length")
        + took(run);
  }

  public static String discoverLarge(Bench bench) throws IOException, InterruptedException {
    Path scenario =
        Files.writeString(
            bench.scratch("large.csv"),
            "setting,value\nnodes," + Math.max(50, bench.scaled(100_000)));
    Bench.Run run = run(bench, "discover", "--scenario", scenario, "--seeds", 2);
    return means(
            "100,000 nodes",
            run,
            "success_to_flooding",
            "messages",
            "upkeep_messages",
            "hops",
            "busiest_load")
        + took(run)
        + "With a 2 GB heap and both seeds at once, the process peaked at "
        + Table.gigabytes((double) run.peakBytes())
        + ".\n";
  }

  public static String qos(Bench bench) throws IOException, InterruptedException {
    Bench.Run run = run(bench, "qos");
    String[] figures = {"violations", "acceptance", "utilisation"};
    return means("Modelled levels, synthetic jobs", run, figures)
        + "\n"
        + means(
            "Google's curves, the PBS month",
            run(bench, "qos", "--jobs", jobs(bench), "--trace", curves(bench)),
            figures)
        + "\n"
        + StudyRows.of(run, "results.csv")
            .where("policy", "entropy"::equals)
            .table(
                "policy",
                "priority_share",
                "bandwidth_mb_s",
                "lifetime_steps",
                "sla",
                "violations",
                "acceptance",
                "model_acceptance")
        + "\n"
        + "Over the sweep, "
        + run.summary().required("verdict").asText()
        + "."
        + took(run);
  }

  public static Path curves(Bench bench) throws IOException, InterruptedException {
    return bench
        .myrmex(
            "2g",
            "ingest",
            "--format",
            "series",
            "--input",
            bench.data("curves/google-2011-jobs.csv.gz"))
        .folder();
  }

  private static Path jobs(Bench bench) throws IOException, InterruptedException {
    return bench
        .myrmex("2g", "ingest", "--format", "pbs", "--input", bench.data("pbs/torque-month"))
        .folder();
  }

  private static Table verdicts(Bench.Run run, String... conditions) throws IOException {
    return StudyRows.of(run, "verdicts.csv")
        .table(
            ArrayUtils.addAll(
                conditions, "policy", "value", "rival", "rival_value", "lead", "outcome"));
  }

  /** Each policy's figures in the summary. */
  private static Table means(String title, Bench.Run run, String... figures) {
    Table table =
        new Table(
            Stream.concat(Stream.of(title), Stream.of(figures).map(figure -> "`" + figure + "`"))
                .toArray(String[]::new));
    for (Map.Entry<String, JsonNode> policy : run.summary().required("policies").properties()) {
      JsonNode margins = run.summary().path("margins").path(policy.getKey());
      table.row(
          Stream.concat(
                  Stream.of("`" + policy.getKey() + "`"),
                  Stream.of(figures)
                      .map(
                          figure ->
                              policy.getValue().has(figure)
                                  ? Table.estimate(
                                      new Estimate(
                                          policy.getValue().path(figure).asDouble(),
                                          margins.path(figure).asDouble()))
                                  : ""))
              .toArray());
    }
    return table;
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
