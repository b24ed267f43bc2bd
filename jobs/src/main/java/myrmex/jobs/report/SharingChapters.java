package myrmex.jobs.report;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import myrmex.jobs.stage.StoredResult;
import myrmex.report.Chart;
import myrmex.report.Section;

/** The studies of how sites share machines: auctions, the economy, discovery and QoS. */
public final class SharingChapters {
  private static final List<Map.Entry<String, String>> SWEPT =
      List.of(
          Map.entry("priority_share", "Share of requests with high priority"),
          Map.entry("bandwidth_mb_s", "Bandwidth of a request, MB/s"),
          Map.entry("lifetime_steps", "Lifetime of a resource, steps"),
          Map.entry("sla", "SLA level"));

  private SharingChapters() {}

  public static Section ofAuction(StoredResult result) throws IOException {
    Section section =
        StudySection.start(
            "Auctions",
            "Second-price auctions reach {second-price/welfare_to_optimum} of the optimal welfare, first price {first-price/welfare_to_optimum}, a fixed price {fixed-price/welfare_to_optimum}, and first come, first served {fcfs/welfare_to_optimum}.",
            result);
    Findings all = Findings.of(result);
    Chart.Axis consumers = Chart.Axis.of("Consumers");
    List<Findings> cases = all.split("budget_share", "stay_rounds");
    for (Findings alike : cases) {
      section.draw(
          alike.lines(
              "Welfare" + alike.tag("budget_share", "stay_rounds"),
              "Where only one auction shows, first price covers second price.",
              "consumers",
              consumers,
              "welfare_to_optimum",
              Chart.Axis.of("Share of the optimum")));
    }
    Findings last = cases.get(cases.size() - 1);
    String caption = last.describe("budget_share", "stay_rounds");
    return section
        .draw(
            last.lines(
                "Revenue",
                caption,
                "consumers",
                consumers,
                "revenue",
                Chart.Axis.fromZero("In each round")))
        .draw(
            last.lines(
                "Fairness",
                caption,
                "consumers",
                consumers,
                "fairness",
                Chart.Axis.fromZero("Jain's index of wins")))
        .draw(
            last.lines(
                "Messages",
                caption,
                "consumers",
                consumers,
                "messages",
                Chart.Axis.fromZero("In each round")))
        .draw(
            last.lines(
                "Distance from the equilibrium prices",
                caption,
                "consumers",
                consumers,
                "price_distance",
                Chart.Axis.fromZero("Share of those prices")));
  }

  public static Section ofEconomy(StoredResult result) throws IOException {
    Section section =
        StudySection.start(
            "Deadlines and budgets",
            "Under the search {search/success} of the jobs succeed, under time-first {time-first/success}, under cost-first {cost-first/success}, and under first come, first served {fcfs/success}.",
            result);
    Chart.Axis deadline = Chart.Axis.of("Deadline, as a multiple of the run time");
    for (Findings alike : Findings.of(result).split("budget_factor")) {
      String tag = alike.tag("budget_factor");
      String caption = "Of the jobs that succeed.";
      section
          .draw(
              alike.lines(
                  "Success" + tag,
                  "A job succeeds if it keeps its deadline and its budget.",
                  "deadline_factor",
                  deadline,
                  "success",
                  Chart.Axis.of("Share of the jobs")))
          .draw(
              alike.lines(
                  "Cost" + tag,
                  caption,
                  "deadline_factor",
                  deadline,
                  "cost_per_work",
                  Chart.Axis.of("For a second of work")))
          .draw(
              alike.lines(
                  "Time" + tag,
                  caption,
                  "deadline_factor",
                  deadline,
                  "time_per_work",
                  Chart.Axis.fromZero("Seconds to the end, for a second of work")))
          .draw(
              alike.lines(
                  "Work done" + tag,
                  caption,
                  "deadline_factor",
                  deadline,
                  "work_done",
                  Chart.Axis.of("Share of all work")));
    }
    return section;
  }

  public static Section ofDiscovery(StoredResult result) throws IOException {
    Section section =
        StudySection.start(
            "Finding a resource",
            "Small-world clusters find {swc/success_to_flooding} of what flooding finds, with {swc/messages_to_flooding} of its messages.",
            result);
    Chart.Axis nodes = Chart.Axis.names("Nodes");
    Findings all = Findings.of(result);
    Findings sizes =
        Collections.max(
            all.split("topology", "skew", "churn"),
            Comparator.comparingInt(group -> group.rows().size()));
    String caption = sizes.describe("topology", "skew", "churn");
    if (sizes.valuesOf("nodes").size() > 1) {
      section
          .draw(
              sizes.lines(
                  "Messages, with upkeep",
                  caption,
                  "nodes",
                  nodes,
                  "messages",
                  new Chart.Axis("For each query", "log", false)))
          .draw(
              sizes.lines(
                  "Success",
                  caption,
                  "nodes",
                  nodes,
                  "success",
                  Chart.Axis.of("Share of the queries")))
          .draw(
              sizes.lines(
                  "Hops",
                  caption,
                  "nodes",
                  nodes,
                  "hops",
                  new Chart.Axis("To the first answer", "log", false)))
          .draw(
              sizes.lines(
                  "The busiest node",
                  caption,
                  "nodes",
                  nodes,
                  "busiest_load",
                  Chart.Axis.fromZero("Its messages for each query")));
    }
    for (Findings topology : all.split("nodes").get(0).split("topology")) {
      Findings alike = topology.split("skew", "churn").get(0);
      String name = alike.valuesOf("topology").get(0);
      String where = alike.describe("nodes", "skew", "churn");
      section
          .draw(
              alike.bars("Messages, " + name, where, "messages_to_flooding", "Share of flooding's"))
          .draw(alike.bars("Success, " + name, where, "success_to_flooding", "Share of flooding's"))
          .draw(
              alike.bars(
                  "Clustering, " + name,
                  where,
                  "clustering_coefficient",
                  "Mean coefficient of the policy's links"))
          .draw(alike.bars("Paths, " + name, where, "path_length", "Mean hops between two nodes"))
          .draw(
              alike
                  .where("policy", policy -> policy.startsWith("swc"))
                  .bars(
                      "A centre's load, " + name,
                      where,
                      "centre_load",
                      "Its messages for each query"))
          .draw(
              alike.bars(
                  "The busiest node, " + name,
                  where,
                  "busiest_load",
                  "Its messages for each query"));
    }
    return section;
  }

  public static Section ofQos(StoredResult result) throws IOException {
    Section section =
        StudySection.start(
            "Quality of service",
            "Chosen by entropy, resources violate {entropy/violations} of their SLAs, by best mean {best-mean/violations}, and at random {random/violations}.",
            result);
    Findings all = Findings.of(result);
    for (Map.Entry<String, String> swept : SWEPT) {
      String[] others =
          SWEPT.stream()
              .map(Map.Entry::getKey)
              .filter(key -> !key.equals(swept.getKey()))
              .toArray(String[]::new);
      Findings alike =
          Collections.max(all.split(others), Comparator.comparingInt(group -> group.rows().size()));
      Chart.Axis x = Chart.Axis.of(swept.getValue());
      String caption = alike.describe(others);
      Chart acceptance =
          alike.lines(
              "Acceptance, by " + swept.getKey(),
              caption,
              swept.getKey(),
              x,
              "acceptance",
              Chart.Axis.of("Share of the requests"));
      Chart model =
          alike
              .where("policy", "entropy"::equals)
              .lines(
                  "",
                  "",
                  row -> "loss model",
                  row -> row.number(swept.getKey()),
                  x,
                  "model_acceptance",
                  x);
      section
          .draw(
              alike.lines(
                  "SLA violations, by " + swept.getKey(),
                  caption,
                  swept.getKey(),
                  x,
                  "violations",
                  Chart.Axis.fromZero("Share of the accepted")))
          .draw(
              new Chart(
                  acceptance.title(),
                  caption,
                  x,
                  acceptance.y(),
                  Stream.concat(acceptance.series().stream(), model.series().stream()).toList(),
                  false))
          .draw(
              alike.lines(
                  "Utilisation, by " + swept.getKey(),
                  caption,
                  swept.getKey(),
                  x,
                  "utilisation",
                  Chart.Axis.fromZero("Share of all capacity")))
          .draw(
              alike.lines(
                  "Service, by " + swept.getKey(),
                  caption,
                  swept.getKey(),
                  x,
                  "granted_share",
                  Chart.Axis.fromZero("Share of the bandwidth that was asked for")));
    }
    return section;
  }
}
