package myrmex.learning.advice;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;

/**
 * Which names a scheduler's files can hold. Neither format can quote a name, so others are refused.
 */
final class NodeNames {
  private static final Pattern HOST_NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]*");
  private static final int LONGEST = 64;
  private static final List<String> RESERVED = List.of("all", "default");
  private static final Pattern NUMBER = Pattern.compile("[0-9]+");

  /** Slurm holds the number at the end of a name as an integer, which a longer one overflows. */
  private static final Pattern HUGE_NUMBER = Pattern.compile("[0-9]{19}$");

  /**
   * Attributes of a node. qmgr takes a name that is one, up to its first dot, for that attribute.
   */
  private static final List<String> QMGR_ATTRIBUTES =
      List.of(
          "comment",
          "current_aoe",
          "current_eoe",
          "in_multivnode_host",
          "jobs",
          "last_state_change_time",
          "last_used_time",
          "license",
          "license_info",
          "maintenance_jobs",
          "max_group_run",
          "max_running",
          "max_user_run",
          "Mom",
          "no_multinode_jobs",
          "ntype",
          "partition",
          "pbs_version",
          "pcpus",
          "Port",
          "power_provisioning",
          "poweroff_eligible",
          "priority",
          "Priority",
          "provision_enable",
          "queue",
          "resources_assigned",
          "resources_available",
          "resv",
          "resv_enable",
          "sharing",
          "state",
          "topology_info",
          "vnode_pool");

  /** As Slurm sorts nodes: n2 before n10. */
  static final Comparator<String> NATURAL_ORDER =
      Comparator.comparing(NodeNames::withPaddedNumbers).thenComparing(Comparator.naturalOrder());

  private NodeNames() {}

  private static String withPaddedNumbers(String name) {
    return NUMBER
        .matcher(name)
        .replaceAll(
            number -> "0".repeat(Math.max(0, LONGEST - number.group().length())) + number.group());
  }

  /** Refuses names that the scheduler would misread, or take for one node. */
  static void require(List<String> names, Scheduler scheduler) {
    Map<String, String> seen = new HashMap<>();
    List<String> faults = new ArrayList<>();
    for (String name : names) {
      Optional<String> earlier = Optional.ofNullable(seen.put(name.toLowerCase(Locale.ROOT), name));
      fault(name, scheduler)
          .or(() -> earlier.map(other -> collision(name, other)))
          .ifPresent(fault -> faults.add(BadInputException.quote(name) + ": " + fault));
    }
    if (!faults.isEmpty()) {
      throw new BadInputException(
          "%s would misread the server name %s%s. Give the telemetry's servers their node names, then run ingest and thermal fit again."
              .formatted(
                  scheduler.title(),
                  faults.get(0),
                  faults.size() > 1 ? " (and %d more)".formatted(faults.size() - 1) : ""));
    }
  }

  private static String collision(String name, String other) {
    return name.equals(other)
        ? "two servers have it"
        : "as a host name it is the same as " + BadInputException.quote(other);
  }

  /** Why this name cannot stand for one node, if it cannot. */
  static Optional<String> fault(String name, Scheduler scheduler) {
    if (!HOST_NAME.matcher(name).matches()) {
      return Optional.of(
          "a node's name has only ASCII letters, digits, underscores, hyphens and dots, and starts with neither of the last two");
    }
    if (name.length() > LONGEST) {
      return Optional.of("it has over " + LONGEST + " characters");
    }
    if (RESERVED.contains(name.toLowerCase(Locale.ROOT))) {
      return Optional.of("it is a reserved word");
    }
    return switch (scheduler) {
      case SLURM ->
          HUGE_NUMBER.matcher(name).find()
              ? Optional.of("the number at its end has too many digits")
              : Optional.empty();
      case PBS ->
          QMGR_ATTRIBUTES.stream()
              .filter(attribute -> (name + ".").startsWith(attribute + "."))
              .findFirst()
              .map(attribute -> "qmgr takes it for the attribute " + attribute);
    };
  }
}
