package myrmex.report.schedule;

import java.util.List;
import java.util.stream.Collectors;
import myrmex.colony.TimelineSolution;
import myrmex.colony.batch.Batch;
import myrmex.colony.rental.Frontier;

/**
 * One of the schedules from the shortest to the cheapest.
 *
 * @param costLowerBound no schedule that is at most as long costs less
 */
public record FrontierPoint(
    double makespan, double cost, double costLowerBound, List<Rented> rental) {

  public static FrontierPoint of(Batch batch, TimelineSolution solution, Frontier.Point point) {

    return new FrontierPoint(
        point.makespan(),
        Rented.tidy(point.cost()),
        Rented.tidy(point.costBound()),
        Rented.of(batch, solution, point.timeline()));
  }

  public int vms() {
    return rental.stream().mapToInt(Rented::vms).sum();
  }

  /** Such as "3 × small, 1 × large". */
  public String counts() {
    return rental.stream()
        .map(rented -> rented.vms() + " × " + rented.type())
        .collect(Collectors.joining(", "));
  }
}
