package myrmex.jobs.grid;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import myrmex.core.TimeRange;
import myrmex.etl.schema.MachineEvents;
import myrmex.etl.table.Dataset;
import myrmex.grid.resources.Step;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/**
 * The capacity of each machine of a trace over time, as a share of its largest; 0 while it is
 * absent.
 */
final class MachineTracks {
  /** Of a larger cell, a fair sample is kept. */
  private static final int MOST_MACHINES = 2000;

  private MachineTracks() {}

  /**
   * None if no event lies in the range. Times count from its start. Earlier events are read too,
   * since they give the state at that moment.
   */
  static List<List<Step>> of(Path ingested, TimeRange range, Workspace workspace)
      throws IOException {
    NavigableMap<Long, List<MachineEvents.Event>> sample = new TreeMap<>();
    MachineEvents.read(
        new Dataset(workspace.conf(), ingested, new TimeRange(Long.MIN_VALUE, range.untilMicros())),
        event -> {
          sample
              .computeIfAbsent(HashCommon.murmurHash3(event.machine()), rank -> new ArrayList<>())
              .add(event);
          if (sample.size() > MOST_MACHINES) {
            sample.pollLastEntry();
          }
        });
    double startS = Math.max(0, range.sinceMicros()) / 1e6;
    if (sample.values().stream()
        .flatMap(List::stream)
        .noneMatch(event -> event.timeS() >= startS)) {
      return List.of();
    }
    return sample.values().stream().map(events -> trackOf(events, startS)).toList();
  }

  /** A machine whose first event is not an addition was already present. */
  private static List<Step> trackOf(List<MachineEvents.Event> unsorted, double startS) {
    List<MachineEvents.Event> events =
        unsorted.stream().sorted(Comparator.comparingDouble(MachineEvents.Event::timeS)).toList();
    double largest =
        events.stream()
            .mapToDouble(MachineEvents.Event::cpuCapacity)
            .filter(capacity -> capacity > 0)
            .max()
            .orElse(1);
    boolean present = events.get(0).change() != MachineEvents.Change.ADD;
    double share = 1;
    List<Step> track = new ArrayList<>(present ? List.of(new Step(0, share)) : List.of());
    for (MachineEvents.Event event : events) {
      present =
          event.change() == MachineEvents.Change.ADD
              || (present && event.change() == MachineEvents.Change.UPDATE);
      share = event.cpuCapacity() > 0 ? event.cpuCapacity() / largest : share;
      track.add(new Step(Math.max(0, event.timeS() - startS), present ? share : 0));
    }
    return track;
  }
}
