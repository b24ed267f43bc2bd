package myrmex.learning.thermal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the servers whose readings in the last third of the time span differ from those in the
 * first, at equal load and inlet temperature, by far more than the other servers' do.
 */
final class DriftCheck {
  private static final double LEAST_DEGREES = 4;

  /**
   * Changes of job move readings both ways, with longer tails than the MAD suggests. So a change
   * must also be this many times what the servers in the opposite tail reach.
   */
  private static final double TAIL_FACTOR = 2.5;

  private static final double TAIL_SHARE = 0.05;
  private static final int FEWEST_IN_TAIL = 3;

  /** One server in the first and the last third. */
  record Ends(LoadProfile early, LoadProfile late) {}

  private record Change(String server, int band, double size, double least) {}

  private final List<Change> power = new ArrayList<>();
  private final List<Change> temp = new ArrayList<>();

  DriftCheck(List<Ends> servers, InletEffect effect) {
    servers.forEach(server -> add(server, effect));
  }

  private void add(Ends ends, InletEffect effect) {
    String server = ends.early.server();
    List<Change> watts = new ArrayList<>();
    List<Change> degrees = new ArrayList<>();
    ends.early
        .bands()
        .forEach(
            (band, early) -> {
              LoadProfile.Band late = ends.late.bands().get(band);
              if (late != null) {
                ThermalState before = early.heat();
                ThermalState after = late.at(early.inletC(), effect);
                double more = after.powerW() - before.powerW();
                watts.add(
                    new Change(server, band, more, PeerComparison.leastWatts(before.powerW())));
                degrees.add(new Change(server, band, unexplained(early, after), LEAST_DEGREES));
              }
            });
    shared(watts).ifPresent(power::add);
    shared(degrees).ifPresent(temp::add);
  }

  /**
   * Another job may draw more at the same load, and so run hotter. This is the change in
   * temperature beyond that, with the CPU's rise over the inlet taken as proportional to power.
   */
  private static double unexplained(LoadProfile.Band early, ThermalState after) {
    ThermalState before = early.heat();
    double change = after.tempC() - before.tempC();
    double explained =
        (before.tempC() - early.inletC()) * (after.powerW() - before.powerW()) / before.powerW();
    return change - Math.max(Math.min(0, change), Math.min(Math.max(0, change), explained));
  }

  /** The largest change that more than half of the bands reach, in either direction. */
  private static Optional<Change> shared(List<Change> bands) {
    if (bands.isEmpty()) {
      return Optional.empty();
    }
    List<Change> sorted = bands.stream().sorted(Comparator.comparing(Change::size)).toList();
    Change lower = sorted.get((sorted.size() - 1) / 2);
    Change upper = sorted.get(sorted.size() / 2);
    return Optional.of(Math.abs(lower.size) < Math.abs(upper.size) ? lower : upper);
  }

  /** How many servers were seen at one load in both thirds; 0 if they are too few to compare. */
  int compared() {
    return power.size() < Norm.FEWEST_SERVERS ? 0 : power.size();
  }

  List<Suspect> suspects() {
    List<Suspect> suspects = new ArrayList<>();
    if (compared() > 0) {
      addOutliers(power, Suspect.Reason.POWER_DRIFT, suspects);
      addOutliers(temp, Suspect.Reason.TEMP_DRIFT, suspects);
    }
    return suspects;
  }

  private static void addOutliers(List<Change> changes, Suspect.Reason reason, List<Suspect> to) {
    double[] sizes = changes.stream().mapToDouble(Change::size).sorted().toArray();
    Norm room = Norm.of(sizes, 0);
    int tail = Math.max(FEWEST_IN_TAIL, (int) (TAIL_SHARE * sizes.length));
    for (Change change : changes) {
      double opposite = sizes[change.size > room.median() ? tail - 1 : sizes.length - tail];
      double limit =
          Math.max(
              Math.max(room.limit(), change.least),
              TAIL_FACTOR * Math.abs(opposite - room.median()));
      // A server that stayed as it was has not drifted, even if all the others have.
      if (Math.abs(change.size - room.median()) > limit && Math.abs(change.size) > limit) {
        to.add(
            new Suspect(
                change.server, reason, change.size, limit, LoadProfile.cpuPct(change.band)));
      }
    }
  }
}
