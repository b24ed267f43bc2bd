package myrmex.report.thermal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import myrmex.learning.advice.PowerSaving;
import myrmex.report.ConsoleTable;
import myrmex.report.Section;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * What the settings of {@code thermal advise} save on a log's held-out days, in simulation.
 *
 * @param jobsTooLarge left out, since they ask for more cores than the servers have
 * @param agentMaxWaitS the limit that the agent was trained for
 */
public record AdvisedSaving(
    SleepRoom room,
    int coresPerServer,
    int days,
    long jobsTooLarge,
    @Nullable Double agentMaxWaitS,
    PowerSaving saving) {
  /** What the administrator should know before applying the settings. */
  public List<String> cautions(boolean maySleep) {
    PowerSaving.Figures advised = saving.advised();
    List<String> cautions = new ArrayList<>();
    if (jobsTooLarge > 0) {
      cautions.add(
          "the simulation leaves out %s larger than the room"
              .formatted(Words.count(jobsTooLarge, "job")));
    }
    if (maySleep && saving.suspendTimeS() == null) {
      cautions.add(
          "no timeout up to a day saves energy on the training days within a third of --max-wait and within cycles_per_day; allow more of either");
    }
    if (agentMaxWaitS != null && agentMaxWaitS != room.maxWaitS()) {
      cautions.add(
          "the agent keeps to the --max-wait of its training, " + Words.duration(agentMaxWaitS));
    }
    if (advised.peakTempC() > room.assumed().cpuLimitC()) {
      cautions.add(
          "a CPU reaches %.1f C, over cpu_limit_c; only colder air can prevent that"
              .formatted(advised.peakTempC()));
    }
    if (advised.addedWaitS() > room.maxWaitS()) {
      cautions.add(
          "on the held-out days, jobs wait %,.0f s longer, which is over --max-wait; a lower --max-wait gives a longer timeout"
              .formatted(advised.addedWaitS()));
    }
    if (advised.hotSpotHours() > saving.roundRobin().hotSpotHours()) {
      cautions.add(
          "the settings give more hot-spot hours than round-robin; try a higher --watts-per-degree");
    }
    if (advised.mostCyclesPerDay() > room.assumed().cyclesPerDay()) {
      cautions.add(
          "on the held-out days, one server sleeps %.1f times a day, which is over its limit"
              .formatted(advised.mostCyclesPerDay()));
    }
    return cautions;
  }

  private Map<String, PowerSaving.Figures> byPolicy() {
    Map<String, PowerSaving.Figures> rows = new LinkedHashMap<>();
    rows.put("these settings", saving.advised());
    PowerSaving.Figures agent = saving.agent();
    if (agent != null) {
      rows.put("the agent", agent);
    }
    rows.put("round-robin", saving.roundRobin());
    return rows;
  }

  private String timeout() {
    Integer seconds = saving.suspendTimeS();
    return seconds == null
        ? "no server sleeps"
        : "a server sleeps once it has been idle for " + Words.duration(seconds);
  }

  void describe(ConsoleTable table) {
    table.row(
        "simulated",
        "%s that tuning never saw, on servers of %d cores, with cooling"
            .formatted(Words.count(days, "day"), coresPerServer));
    room.describe(table);
    table
        .row("power saving", timeout())
        .row("against round-robin", "simulated saving         kWh  added wait  hot hours");
    byPolicy()
        .forEach(
            (name, row) ->
                table.row(
                    "  " + name,
                    "%15.1f%% %,11.0f %,9.0f s %,10.0f"
                        .formatted(
                            row.simulatedSavingPct(),
                            row.energyKwh(),
                            row.addedWaitS(),
                            row.hotSpotHours())));
  }

  void addTo(Section section) {
    PowerSaving.Figures advised = saving.advised();
    section
        .say(
            "With its settings %s. On days that tuning never saw, their simulated saving is %.1f%% of round-robin's energy, and jobs wait %,.0f s longer on average.",
            timeout(), advised.simulatedSavingPct(), advised.addedWaitS())
        .note(
            Words.sentence(room.basis().get(0))
                + " The settings leave the cooling alone, while the agent also sets its supply temperature.")
        .list(
            "The simulated saving over " + Words.count(days, "day") + ", with cooling",
            List.of(
                "Policy",
                "Saving, %",
                "Energy, kWh",
                "Added wait, s",
                "Hot-spot hours",
                "Most cycles of a server, a day"),
            byPolicy().entrySet().stream()
                .map(row -> cells(row.getKey(), row.getValue()))
                .toList());
  }

  private static List<String> cells(String name, PowerSaving.Figures row) {
    return List.of(
        name,
        String.format(Locale.ROOT, "%.1f", row.simulatedSavingPct()),
        String.format(Locale.ROOT, "%,.0f", row.energyKwh()),
        String.format(Locale.ROOT, "%,.0f", row.addedWaitS()),
        String.format(Locale.ROOT, "%,.0f", row.hotSpotHours()),
        String.format(Locale.ROOT, "%.1f", row.mostCyclesPerDay()));
  }
}
