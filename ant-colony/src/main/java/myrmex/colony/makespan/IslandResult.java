package myrmex.colony.makespan;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import myrmex.colony.search.Span;

/** The result of a round on one island, or on several once they are merged. */
record IslandResult(ColonyState colony, List<Run> runs) implements Serializable {
  /** One island's work. */
  record Run(String device, long steps, long startMillis, long endMillis, List<Find> finds)
      implements Span, Serializable {}

  /** A score that an island reached, and when. */
  record Find(long millis, long score) implements Serializable {}

  /** Floats do not add associatively, so merge islands in the order of their numbers. */
  IslandResult merge(IslandResult other) {
    List<Run> all = Stream.concat(runs.stream(), other.runs.stream()).toList();
    return new IslandResult(
        colony.merge(other.colony, (float) other.runs.size() / all.size()), all);
  }

  long steps() {
    return runs.stream().mapToLong(Run::steps).sum();
  }

  /** Each kind of device that an island ran on. */
  String devices() {
    return runs.stream().map(Run::device).distinct().collect(Collectors.joining(" and "));
  }

  /** In the order of time. */
  List<Find> finds() {
    return runs.stream()
        .flatMap(run -> run.finds().stream())
        .sorted(Comparator.comparingLong(Find::millis))
        .toList();
  }

  /** For how long, up to this moment, at least one island was searching. */
  long busyMillisUntil(long moment) {
    return Span.busyMillisUntil(runs, moment);
  }
}
