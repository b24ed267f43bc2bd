package myrmex.report.pack;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;

/** The hosts that a packing saves, and their loads. */
public final class PackChapter {
  private PackChapter() {}

  public static Section of(PackResult result, ResultFiles files) throws IOException {
    Section section =
        new Section("The packing")
            .say(
                "By %s, %s fit on %s%s.",
                result.readableBasis(),
                Words.count(result.series(), "series", "series"),
                Words.count(result.hosts(), "host"),
                result.spares() == 0 ? "" : ", including " + Words.count(result.spares(), "spare"));
    RiskFigures risk = result.risk();
    if (risk != null && result.expectedOverload() != null) {
      risk.describe(result.expectedOverload(), result.costText() != null, section);
    }
    String bounded = result.hasExactBound() ? "" : " for " + result.boundedLoads();
    if (result.costText() != null && result.costBoundText() != null) {
      section.say(
          "The hosts cost %s, and no placement costs less than %s%s.",
          result.costText(), result.costBoundText(), bounded);
    } else {
      section.say("No placement needs fewer than %,d%s.", result.lowerBound(), bounded);
    }
    compare(result, section);
    Stream.of(result.unforecast(), result.ended(), result.caution())
        .filter(Objects::nonNull)
        .forEach(remark -> section.say("%s", Words.sentence(remark)));
    if (result.estate() != null) {
      result.estate().describe(section);
    }
    new LoadCharts(
            files,
            result.settings().metrics(),
            result.settings().capacity(),
            result.hostsByType() != null)
        .addTo(section);
    if (risk != null) {
      risk.list(section);
    }
    if (result.hostsByType() != null) {
      section.list(
          "The hosts, by type",
          List.of("Type", "Hosts"),
          result.hostsByType().entrySet().stream()
              .map(type -> List.of(Words.name(type.getKey()), Words.figure(type.getValue())))
              .toList());
    }
    if (result.rightSizing() != null) {
      result.rightSizing().describe(section, files);
    }
    return section;
  }

  /** The greedy packings have no spares, so these are left out of the comparison. */
  private static void compare(PackResult result, Section section) {
    int hosts = result.hosts() - result.spares();
    int peaks = result.baselines().ffdPeaks();
    int curves = result.baselines().ffdCurves();
    Chart.Series bars = new Chart.Series("Hosts", Chart.Style.BARS);
    ObjIntConsumer<String> bar =
        (name, count) -> bars.add(name + ": " + Words.figure(count), count);
    if (result.steps() == 1) {
      section.say("A greedy packing needs %s.", Words.count(peaks, "host"));
    } else {
      section.say(
          "A greedy packing needs %s by peaks, and %,d by curves.",
          Words.count(peaks, "host"), curves);
    }
    if (result.moves() != null && result.hostsBefore() != null) {
      section.say(
          "It takes %s from the %s that are running.",
          Words.count(result.moves(), "move"), Words.count(result.hostsBefore(), "host"));
      bar.accept("Running now", result.hostsBefore());
    } else if (hosts < peaks && result.costText() == null) {
      section.say(
          "That saves %s against %s, or %s.",
          Words.count((long) peaks - hosts, "host"),
          result.steps() == 1 ? "it" : "peaks",
          Words.percent(1 - (double) hosts / peaks));
    }
    if (result.steps() == 1) {
      bar.accept("First fit", peaks);
    } else {
      bar.accept("First fit, by peaks", peaks);
      bar.accept("First fit, by curves", curves);
    }
    bar.accept("This packing", hosts);
    if (result.spares() == 0) {
      bar.accept(result.risk() == null ? "Lower bound" : "For the mean loads", result.lowerBound());
    }
    section.draw(
        new Chart(
            "Hosts needed",
            (result.costText() == null
                    ? (result.risk() == null
                        ? "Fewer is better."
                        : "First fit by curves leaves no headroom for the time to come.")
                    : "The search lowers their cost, not their number.")
                + (result.spares() == 0 ? "" : " Spares are not counted."),
            Chart.Axis.fromZero("Hosts"),
            Chart.Axis.names("Method"),
            bars));
  }
}
