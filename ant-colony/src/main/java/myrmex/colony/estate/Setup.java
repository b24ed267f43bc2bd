package myrmex.colony.estate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import org.jspecify.annotations.Nullable;

/**
 * The user's tables, with numbers in place of the names of series and hosts.
 *
 * @param home the host that each series runs on, or {@link Estate#NONE}
 * @param loneLabels the labels of {@code apart} and {@code together} that only one VM has
 */
public record Setup(Estate estate, Rules rules, int[] home, List<String> loneLabels) {
  /**
   * Rules for other series than these are passed over.
   *
   * @param provisioned each series' size, for every metric with an overcommit ratio
   * @param everyHost whether the estate also names the running hosts that hold none of the series
   */
  public static Setup of(
      EstateTables tables,
      List<String> series,
      Map<String, double[]> provisioned,
      @Nullable RunningPlacement running,
      boolean everyHost) {
    Map<String, Integer> numbers = new HashMap<>();
    series.forEach(name -> numbers.put(name, numbers.size()));
    NamedHosts hosts =
        new NamedHosts(tables.hosts(), running == null ? Map.of() : running.typeOf());
    int[] home = new int[series.size()];
    Arrays.fill(home, Estate.NONE);
    if (running != null) {
      for (Map.Entry<String, String> row : running.hostOf().entrySet()) {
        Integer one = numbers.get(row.getKey());
        if (one != null) {
          home[one] = hosts.numberOf(row.getValue(), running.file());
        } else if (everyHost) {
          hosts.numberOf(row.getValue(), running.file());
        }
      }
    }

    VmTable vms = tables.vms();
    List<Rules.Rule> rules = new ArrayList<>();
    Spellings hostNames = new Spellings();
    hosts.all().forEach(host -> hostNames.add(host.name()));
    for (VmTable.Vm vm : vms.vms().values()) {
      Integer one = numbers.get(vm.series());
      String host = one == null ? null : vm.stays() ? homeOf(vm, vms, running) : vm.pinnedTo();
      if (one != null && host != null) {
        Optional<String> misspelt = hosts.has(host) ? Optional.empty() : hostNames.add(host);
        if (misspelt.isPresent()) {
          throw vms.fault(vm, "the host " + misspelt.get());
        }
        rules.add(
            new Rules.Pin(
                "%s pinned to %s"
                    .formatted(BadInputException.quote(vm.series()), BadInputException.quote(host)),
                one,
                hosts.numberOf(host, vms.file() + " line " + vm.line())));
      }
    }
    List<String> lone = new ArrayList<>();
    rules.addAll(labelRules(vms, numbers, lone));
    if (!tables.sizesAreLoads()) {
      tables
          .ratios()
          .forEach(
              (metric, ratio) ->
                  rules.add(
                      new Rules.Provisioning(
                          "sizes of %s up to %s times a host's capacity"
                              .formatted(metric, TypedNumber.format(ratio)),
                          Objects.requireNonNull(provisioned.get(metric)),
                          tables.provisioningLimits(metric, ratio))));
    }
    return new Setup(new Estate(tables.types(), hosts.all()), new Rules(rules), home, lone);
  }

  private static String homeOf(VmTable.Vm vm, VmTable vms, @Nullable RunningPlacement running) {
    String host = running == null ? null : running.hostOf().get(vm.series());
    if (host == null) {
      throw vms.fault(
          vm,
          "%s is pinned to where it runs, which %s; pin it by a host's name."
              .formatted(
                  BadInputException.quote(vm.series()),
                  running == null ? "only --from tells" : running.file() + " does not tell"));
    }
    return host;
  }

  /** Adds the labels that only one VM has to {@code lone}. */
  private static List<Rules.Rule> labelRules(
      VmTable vms, Map<String, Integer> numbers, List<String> lone) {
    List<Rules.Rule> rules = new ArrayList<>();
    membersBy(vms, vm -> Stream.ofNullable(vm.group()).toList())
        .forEach(
            (group, names) -> {
              int[] members = numbered(names, numbers);
              int most = vms.mostPerHost().getOrDefault(group, Integer.MAX_VALUE);
              if (members.length > most) {
                String text = "at most " + most + " of group " + BadInputException.quote(group);
                rules.add(new Rules.Limit(text + " on a host", members, most));
              }
            });
    for (boolean apart : List.of(true, false)) {
      membersBy(vms, apart ? VmTable.Vm::apart : VmTable.Vm::together)
          .forEach(
              (label, names) -> {
                int[] members = numbered(names, numbers);
                String text = "the VMs labelled " + BadInputException.quote(label);
                if (names.size() == 1) {
                  lone.add(label);
                } else if (members.length > 1) {
                  rules.add(
                      apart
                          ? new Rules.Limit(text + " apart", members, 1)
                          : new Rules.Together(text + " together", members));
                }
              });
    }
    return rules;
  }

  private static Map<String, List<String>> membersBy(
      VmTable vms, Function<VmTable.Vm, List<String>> labels) {
    Map<String, List<String>> members = new LinkedHashMap<>();
    for (VmTable.Vm vm : vms.vms().values()) {
      for (String label : labels.apply(vm)) {
        members.computeIfAbsent(label, unused -> new ArrayList<>()).add(vm.series());
      }
    }
    return members;
  }

  private static int[] numbered(Collection<String> names, Map<String, Integer> numbers) {
    return names.stream()
        .mapToInt(name -> numbers.getOrDefault(name, -1))
        .filter(one -> one >= 0)
        .toArray();
  }
}
