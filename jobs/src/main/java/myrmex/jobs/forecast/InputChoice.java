package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.SeriesKind;
import myrmex.jobs.curves.Curves;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Inputs;
import myrmex.learning.forecast.features.Peers;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a forecaster's inputs. Each part is null for its default.
 *
 * @param with the other inputs: metrics, labels, {@code clock}, {@code peers}, {@code jobs} or
 *     {@code none}
 */
public record InputChoice(
    @Nullable String metric, @Nullable Design design, @Nullable List<String> with) {
  private static final String CLOCK = "clock";
  private static final String PEERS = "peers";
  private static final String JOBS = "jobs";
  private static final String NONE = "none";
  private static final long SAMPLED_POINTS = 20_000;
  private static final List<String> USUAL_METRICS =
      List.of(
          "cpu_pct",
          "cpu",
          "memory_pct",
          "memory",
          "cores",
          SeriesKind.RUNNING_CORES,
          SeriesKind.WAITING_CORES);

  /** With those of an earlier model in place of the defaults. */
  InputChoice or(Inputs earlier) {
    return new InputChoice(
        Objects.requireNonNullElse(metric, earlier.metric()),
        Objects.requireNonNullElse(design, earlier.design()),
        with != null
            ? with
            : design == null || design == earlier.design() ? namesOf(earlier) : List.of());
  }

  /** The inputs from this table. */
  Inputs in(CurveTable table) throws IOException {
    Design chosen = Objects.requireNonNullElse(design, Design.FULL);
    boolean full = chosen == Design.FULL;
    String target = full ? Curves.metric(table, metric) : Curves.typedOrCpu(table, metric);
    List<String> names =
        with == null
            ? full ? usual(table) : List.of("cores")
            : with.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .filter(name -> !name.equals(NONE))
                .toList();
    requireKnown(names, chosen, table);
    return new Inputs(
        chosen,
        Stream.concat(Stream.of(target), table.metrics().stream().filter(names::contains))
            .distinct()
            .toList(),
        full && names.contains(CLOCK),
        Curve.LABELS.stream().filter(names::contains).toList(),
        full && table.ofLoad() && names.contains(JOBS) ? ProjectedLoad.of(target) : List.of(),
        full && names.contains(PEERS));
  }

  private static List<String> usual(CurveTable table) throws IOException {
    Set<String> names = new LinkedHashSet<>(USUAL_METRICS);
    names.retainAll(table.metrics());
    names.add(CLOCK);
    if (table.ofLoad()) {
      names.add(JOBS);
    } else {
      // The peers of a cluster alone cost a pass over the table, and have not been seen to help.
      table.scan(
          SAMPLED_POINTS,
          curve -> {
            if (curve.labels().containsKey(Peers.LABEL)) {
              names.add(PEERS);
            }
          });
    }
    return List.copyOf(names);
  }

  private void requireKnown(List<String> names, Design chosen, CurveTable table) {
    List<String> known = new ArrayList<>(table.metrics());
    if (chosen == Design.FULL) {
      known.add(CLOCK);
      known.addAll(Curve.LABELS);
      known.addAll(table.ofLoad() ? List.of(PEERS, JOBS) : List.of(PEERS));
    }
    if (with == null && !known.containsAll(names)) {
      throw new BadInputException(
          "the classic design reads a metric cores, and these series have none. Give --with another metric, or --with none.");
    }
    for (String name : names) {
      if (!known.contains(name)) {
        throw new BadInputException(
            "the %s design cannot be given %s; with these series, --with takes %s or none."
                .formatted(chosen, BadInputException.quote(name), String.join(", ", known)));
      }
    }
  }

  /** As after {@code --with}. */
  static List<String> namesOf(Inputs inputs) {
    List<String> names = new ArrayList<>(inputs.metrics().subList(1, inputs.metrics().size()));
    if (inputs.clock()) {
      names.add(CLOCK);
    }
    names.addAll(inputs.labels());
    if (!inputs.projections().isEmpty()) {
      names.add(JOBS);
    }
    if (inputs.peers()) {
      names.add(PEERS);
    }
    return names;
  }
}
