package myrmex.report.schedule;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.colony.Bill;
import myrmex.colony.Timeline;
import myrmex.colony.TimelineSolution;
import myrmex.colony.batch.Batch;
import org.jspecify.annotations.Nullable;

/**
 * The VMs of one type that a schedule pays for.
 *
 * @param paid for how long they are paid in all
 * @param leastPaid for how long the one that is kept shortest is paid; likewise the longest
 */
public record Rented(
    String type, int vms, double paid, double leastPaid, double mostPaid, double cost) {

  /** Null without billing. */
  static @Nullable List<Rented> of(Batch batch, TimelineSolution solution) {
    return solution.goal().billingPeriod() == 0 ? null : of(batch, solution, solution.timeline());
  }

  /** In the order of the fleet, without the types that are not rented. */
  static List<Rented> of(Batch batch, TimelineSolution solution, Timeline timeline) {
    Bill bill = Bill.of(solution.workload(), timeline, solution.goal().billingPeriod());
    Map<String, List<Integer>> types = new LinkedHashMap<>();
    for (int machine = 0; machine < batch.problem().machines(); machine++) {
      if (bill.paid(machine) > 0) {
        Object name = batch.typeName(machine);
        String type = name instanceof Number ? "machine " + name : name.toString();
        types.computeIfAbsent(type, unused -> new ArrayList<>()).add(machine);
      }
    }
    List<Rented> rental = new ArrayList<>();
    types.forEach(
        (type, machines) -> {
          DoubleSummaryStatistics paid =
              machines.stream().mapToDouble(bill::paid).summaryStatistics();
          rental.add(
              new Rented(
                  type,
                  machines.size(),
                  tidy(paid.getSum()),
                  tidy(paid.getMin()),
                  tidy(paid.getMax()),
                  tidy(machines.stream().mapToDouble(bill::cost).sum())));
        });
    return rental;
  }

  /** Rounded so that three hours at 0.10, having been priced by the second, cost 0.3. */
  public static double tidy(double amount) {
    return Double.isFinite(amount)
        ? new BigDecimal(amount, new MathContext(14)).doubleValue()
        : amount;
  }
}
