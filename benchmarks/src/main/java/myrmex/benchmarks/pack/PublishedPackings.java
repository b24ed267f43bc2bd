package myrmex.benchmarks.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.JsonLines;
import myrmex.benchmarks.harness.Table;
import myrmex.colony.Budget;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Packer;
import myrmex.colony.packing.Packing;
import myrmex.gpu.Device;
import org.jspecify.annotations.Nullable;

/**
 * Published vector packings, on one type of host and on two, beside their best published counts.
 */
public final class PublishedPackings {
  /** CP-SAT runs on instances of at most so many items. */
  private static final int SMALL = 61;

  record Hosts(int count, double[] capacity) {}

  /** It has a {@code capacity} or {@code hosts}. */
  record Instance(
      String name,
      int bound,
      @Nullable Integer optimum,
      int bestPublished,
      double @Nullable [] capacity,
      @Nullable List<Hosts> hosts,
      List<double[]> items) {
    Estate estate() {
      return hosts == null
          ? Estate.identical(Objects.requireNonNull(capacity))
          : new Estate(
              hosts.stream()
                  .map(type -> new HostType("host", type.count, type.capacity, 1))
                  .toList(),
              List.of());
    }

    Demands demands() {
      return new Demands(
          names(items.size()), names(items.get(0).length), estate().largest(), new long[1], items);
    }

    private static List<String> names(int count) {
      return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    /** With the islands and rounds that the command line takes on two cores. */
    Packing pack(Bench bench, Packer.Method method) throws IOException, InterruptedException {
      return new Packer()
          .hosts(estate())
          .method(method)
          .device(Device.CPU)
          .budget(Budget.ofTime(bench.budget(1), 2, 2))
          .pack(demands());
    }
  }

  /** The hosts that each method needs, by its name. */
  private record Outcome(Instance instance, Map<String, Integer> hosts) {}

  private PublishedPackings() {}

  public static String vectorpack(Bench bench) throws IOException, InterruptedException {
    List<Outcome> outcomes = measure(bench, "vectorpack");
    Map<String, List<Outcome>> sets =
        grouped(outcomes, one -> "`" + one.name.substring(0, one.name.indexOf('/')) + "`");
    sets.put("All", outcomes);
    List<Outcome> small =
        outcomes.stream().filter(one -> one.instance.items.size() <= SMALL).toList();
    sets.put("Up to " + SMALL + " items", small);
    for (Outcome one : small) {
      int[] hint = one.instance.pack(bench, Packer.Method.GREEDY).hostOf();
      one.hosts.put("CP-SAT", CpSatPacking.hosts(one.instance.demands(), hint, bench.budget(1), 1));
    }
    Table table =
        new Table("Set", "Method", "Hosts", "Known optima found", "Better than published", "Worse");
    sets.forEach(
        (name, set) -> {
          List<Instance> known =
              set.stream().map(Outcome::instance).filter(one -> one.optimum != null).toList();
          for (String method : methodsOfAll(set)) {
            ToIntFunction<Outcome> hosts = hostsBy(method);
            table.row(
                name,
                method,
                Table.count(set.stream().mapToInt(hosts).sum()),
                Table.share(
                    set.stream()
                        .filter(one -> Objects.equals(one.instance.optimum, hosts.applyAsInt(one)))
                        .count(),
                    known.size()),
                set.stream()
                    .filter(one -> hosts.applyAsInt(one) < one.instance.bestPublished)
                    .count(),
                set.stream()
                    .filter(one -> hosts.applyAsInt(one) > one.instance.bestPublished)
                    .count());
          }
        });
    return table.toString();
  }

  public static String peake(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table(
            "Set",
            "Method",
            "At the bound",
            "Mean over the bound",
            "Most over",
            "Worse than published");
    grouped(
            measure(bench, "peake"),
            one ->
                Table.count(one.items.size())
                    + " VMs, "
                    + (one.estate().types().size() == 1 ? "one type" : "two types"))
        .forEach(
            (name, set) -> {
              for (String method : methodsOfAll(set)) {
                ToIntFunction<Outcome> hosts = hostsBy(method);
                double[] gaps =
                    set.stream()
                        .mapToDouble(one -> (double) hosts.applyAsInt(one) / one.instance.bound - 1)
                        .sorted()
                        .toArray();
                table.row(
                    name,
                    method,
                    Table.share(
                        set.stream()
                            .filter(one -> hosts.applyAsInt(one) == one.instance.bound)
                            .count(),
                        set.size()),
                    Table.percent(Table.mean(gaps)),
                    Table.percent(gaps[gaps.length - 1]),
                    set.stream()
                        .filter(one -> hosts.applyAsInt(one) > one.instance.bestPublished)
                        .count());
              }
            });
    return table.toString();
  }

  private static List<Outcome> measure(Bench bench, String file)
      throws IOException, InterruptedException {
    List<Outcome> outcomes = new ArrayList<>();
    for (Instance one :
        JsonLines.read(bench.data("packing/" + file + ".jsonl.gz"), Instance.class)) {
      Map<String, Integer> hosts = new LinkedHashMap<>();
      hosts.put("Myrmex", one.pack(bench, Packer.Method.COLONY).hosts());
      hosts.put("Best published", one.bestPublished);
      hosts.put("First fit", one.pack(bench, Packer.Method.GREEDY).hosts());
      outcomes.add(new Outcome(one, hosts));
    }
    return outcomes;
  }

  private static Map<String, List<Outcome>> grouped(
      List<Outcome> outcomes, Function<Instance, String> set) {
    Map<String, List<Outcome>> sets = new LinkedHashMap<>();
    outcomes.forEach(
        one -> sets.computeIfAbsent(set.apply(one.instance), name -> new ArrayList<>()).add(one));
    return sets;
  }

  private static List<String> methodsOfAll(List<Outcome> set) {
    return set.get(0).hosts.keySet().stream()
        .filter(method -> set.stream().allMatch(one -> one.hosts.containsKey(method)))
        .toList();
  }

  private static ToIntFunction<Outcome> hostsBy(String method) {
    return one -> Objects.requireNonNull(one.hosts.get(method));
  }
}
