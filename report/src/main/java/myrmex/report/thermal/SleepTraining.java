package myrmex.report.thermal;

import java.util.List;
import myrmex.learning.agent.AgentTraining;
import myrmex.learning.agent.SleepPolicy;
import myrmex.learning.sleep.RuleSetting;
import myrmex.learning.sleep.Study;
import myrmex.report.ConsoleTable;

/**
 * What {@code thermal train --sleep} adds to its result.
 *
 * @param plans whether the first round learned from the colony's plans
 * @param rules the setting that was chosen for each
 * @param wattsPerDegree of the ranking of the servers
 * @param waitW the agent's price of one waiting job
 * @param hotSpotW its price of one hot server
 */
public record SleepTraining(
    SleepRoom room,
    boolean plans,
    List<RuleSetting> rules,
    double wattsPerDegree,
    double waitW,
    double hotSpotW) {
  public static SleepTraining of(
      Study study, AgentTraining.State trained, SleepPolicy policy, boolean plans) {
    return new SleepTraining(
        SleepRoom.of(study),
        plans,
        trained.rules().chosen(),
        trained.rules().wattsPerDegree(),
        policy.waitW(),
        policy.heat().hotSpotW());
  }

  void describe(ConsoleTable table) {
    room.describe(table);
    table.row(
        "tuned rules",
        "for at most %.0f s more mean wait than round-robin".formatted(room.maxWaitS()));
    rules.forEach(rule -> table.row("  " + rule.rule(), rule.describe()));
    table.row(
        "agent's prices",
        "%,.0f W for a waiting job, and %,.0f W for a hot spot".formatted(waitW, hotSpotW));
  }
}
