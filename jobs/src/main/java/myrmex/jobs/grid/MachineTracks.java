package myrmex.jobs.grid;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import myrmex.etl.schema.MachineEvents;
import myrmex.etl.table.Dataset;
import myrmex.grid.resources.Step;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** When the machines of a trace were there, and with what share of their largest capacity. */
final class MachineTracks {
  /** Of a larger cell, a fair sample is kept. */
  private static final int MOST_MACHINES = 2000;

  private MachineTracks() {}

  static List<List<Step>> of(Path ingested, Workspace workspace) throws IOException {
    NavigableMap<Long, List<MachineEvents.Event>> sample = new TreeMap<>();
    MachineEvents.read(
        new Dataset(workspace.conf(), ingested),
        event -> {
          sample
              .computeIfAbsent(HashCommon.murmurHash3(event.machine()), rank -> new ArrayList<>())
              .add(event);
          if (sample.size() > MOST_MACHINES) {
            sample.pollLastEntry();
          }
        });
    return sample.values().stream().map(MachineTracks::trackOf).toList();
  }

  /** A machine whose first event is no addition was there before it. */
  static List<Step> trackOf(List<MachineEvents.Event> unsorted) {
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
      track.add(new Step(event.timeS(), present ? share : 0));
    }
    return track;
  }
}
