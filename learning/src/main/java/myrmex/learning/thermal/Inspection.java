package myrmex.learning.thermal;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;

/**
 * The servers that someone should look at.
 *
 * @param suspects the furthest beyond its limit first
 * @param measured whether it comes from readings; a model alone shows no drift
 * @param comparedWithPeers how many servers had enough peers at one of their loads
 * @param checkedForDrift how many were seen at one load both early and late
 */
public record Inspection(
    List<Suspect> suspects, boolean measured, int comparedWithPeers, int checkedForDrift)
    implements Serializable {
  /** The inlet temperature at which servers are compared. */
  static final double INLET_C = 20;

  /** For a model whose telemetry is not at hand. */
  public static Inspection of(ThermalModel model) {
    ThermalState perC = model.perInletC();
    PeerComparison peers =
        new PeerComparison(
            model.servers().stream().map(server -> LoadProfile.modelled(model, server)).toList(),
            InletEffect.assumed(perC.powerW(), perC.tempC()));
    return new Inspection(worstFirst(peers.suspects().stream()), false, peers.compared(), 0);
  }

  /** Their names, each once. */
  public List<String> servers() {
    return suspects.stream().map(Suspect::server).distinct().toList();
  }

  private static List<Suspect> worstFirst(Stream<Suspect> suspects) {
    return suspects
        .sorted(
            Comparator.comparingDouble((Suspect one) -> -Math.abs(one.difference()) / one.limit())
                .thenComparing(Suspect::server)
                .thenComparing(Suspect::reason))
        .toList();
  }

  /** Takes the telemetry a server at a time, and keeps only medians. */
  static final class Readings {
    private final RoomHistory room;
    private final List<LoadProfile> whole = new ArrayList<>();
    private final List<DriftCheck.Ends> ends = new ArrayList<>();

    Readings(RoomHistory room) {
      this.room = room;
    }

    void add(String server, List<Sample> samples) {
      whole.add(LoadProfile.measured(server, samples));
      ends.add(
          new DriftCheck.Ends(
              LoadProfile.measured(server, during(samples, progress -> progress < 1.0 / 3)),
              LoadProfile.measured(server, during(samples, progress -> progress >= 2.0 / 3))));
    }

    private List<Sample> during(List<Sample> samples, DoublePredicate part) {
      return samples.stream().filter(sample -> part.test(room.progress(sample))).toList();
    }

    Inspection inspect(InletEffect effect) {
      PeerComparison peers = new PeerComparison(whole, effect);
      DriftCheck drift = new DriftCheck(ends, effect);
      return new Inspection(
          worstFirst(Stream.concat(peers.suspects().stream(), drift.suspects().stream())),
          true,
          peers.compared(),
          drift.compared());
    }
  }
}
