package myrmex.report.thermal;

import java.util.List;
import myrmex.core.BadInputException;
import myrmex.learning.advice.Advice;
import myrmex.learning.advice.SteadyState;
import myrmex.learning.thermal.Inspection;
import myrmex.learning.thermal.Suspect;
import myrmex.learning.thermal.ThermalModel;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code thermal advise}.
 *
 * @param file the one that holds the settings
 * @param servers how many are ranked
 * @param unrankedServers nodes that the model lacks, which come last
 * @param hotServers how many servers {@code inspection} names
 */
public record AdviseResult(
    List<String> inputs,
    boolean synthetic,
    boolean simulated,
    String scheduler,
    String file,
    int servers,
    int tiers,
    double wattsPerDegree,
    List<String> unrankedServers,
    List<String> undefinedServers,
    int hotServers,
    Inspection inspection,
    Comparison steadyState,
    @Nullable AdvisedSaving withJobs,
    List<String> cautions)
    implements Result {
  public static final String COMMAND = "thermal advise";

  private static final int SUSPECTS_SHOWN = 10;

  /** The advised order against an even spread, with this share of the servers full. */
  public record Comparison(
      double load,
      double hotSpotC,
      SteadyState advised,
      SteadyState evenSpread,
      double simulatedSavingPct) {
    public static Comparison of(ThermalModel model, Advice advice, double load, double hotSpotC) {
      SteadyState advised = SteadyState.inOrder(model, advice.learned(), load, hotSpotC);
      SteadyState even = SteadyState.evenSpread(model, advice.learned(), load, hotSpotC);
      return new Comparison(
          load, hotSpotC, advised, even, 100 * (1 - advised.powerW() / even.powerW()));
    }
  }

  @Override
  public String command() {
    return COMMAND;
  }

  @Override
  public void describe(ConsoleTable table) {
    table
        .synthetic(synthetic)
        .row("servers", "%,d, in %s".formatted(servers, Words.count(tiers, "tier")));
    if (!unrankedServers.isEmpty()) {
      table.row(
          "not in the model",
          "%,d, such as %s; they come last"
              .formatted(unrankedServers.size(), BadInputException.quote(unrankedServers.get(0))));
    }
    if (withJobs != null) {
      withJobs.describe(table);
    } else {
      table
          .row(
              "simulated",
              "the steady state with %s of the servers full, without cooling"
                  .formatted(Words.percent(steadyState.load)))
          .row("  advised order", text(steadyState.advised))
          .row("  even spread", text(steadyState.evenSpread))
          .row("simulated saving", "%.1f%% of the power".formatted(steadyState.simulatedSavingPct));
    }
    table.row("to inspect", hotServers == 0 ? "no server" : Words.count(hotServers, "server"));
    List<Suspect> suspects = inspection.suspects();
    suspects.stream()
        .limit(SUSPECTS_SHOWN)
        .forEach(suspect -> table.row("  " + suspect.server(), suspect.inWords("C")));
    if (suspects.size() > SUSPECTS_SHOWN) {
      table.row("", "and %,d more, in inspect.csv".formatted(suspects.size() - SUSPECTS_SHOWN));
    }
    cautions.forEach(caution -> table.row("caution", caution));
    table.row("to apply", "%s, whose first lines say how; nothing was changed".formatted(file));
  }

  private String text(SteadyState state) {
    return "%,.1f kW, busy CPUs at %.1f C, %,.1f servers at %s C or more"
        .formatted(
            state.powerW() / 1000,
            state.meanBusyTempC(),
            state.hotSpots(),
            Words.figure(steadyState.hotSpotC));
  }
}
