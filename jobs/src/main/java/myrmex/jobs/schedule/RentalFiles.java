package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.List;
import myrmex.colony.Bill;
import myrmex.colony.Scheduler;
import myrmex.colony.TimelineSolution;
import myrmex.colony.batch.Batch;
import myrmex.colony.batch.FleetBatch;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Workspace;
import myrmex.report.schedule.FrontierPoint;
import myrmex.report.schedule.Rented;

/** The files that {@code --billing} adds. */
record RentalFiles(Workspace workspace, Batch batch, TimelineSolution solution) {

  /** Writes them, and returns the frontier. That is empty unless the colony sought a makespan. */
  List<FrontierPoint> write(Scheduler scheduler) throws IOException, InterruptedException {
    double period = solution.goal().billingPeriod();
    if (period == 0) {
      return List.of();
    }
    writeRentals(Bill.of(solution.workload(), solution.timeline(), period), period);
    List<FrontierPoint> frontier =
        scheduler.frontier(solution).stream()
            .map(point -> FrontierPoint.of(batch, solution, point))
            .toList();
    if (!frontier.isEmpty()) {
      writeFrontier(frontier);
    }
    return frontier;
  }

  private void writeRentals(Bill bill, double period) throws IOException {
    List<String> header =
        List.of("machine", "vm_type", "from", "until", "periods", "paid_hours", "cost");
    try (CsvOutput csv = workspace.createCsv("rentals.csv", header)) {
      for (int machine = 0; machine < batch.problem().machines(); machine++) {
        if (bill.paid(machine) > 0) {
          csv.row(
              batch.machineName(machine),
              batch.typeName(machine),
              bill.from(machine),
              bill.until(machine),
              Math.rint(bill.paid(machine) / period),
              batch instanceof FleetBatch
                  ? Rented.tidy(bill.paid(machine) / batch.pricedTime())
                  : "",
              Rented.tidy(bill.cost(machine)));
        }
      }
    }
  }

  private void writeFrontier(List<FrontierPoint> frontier) throws IOException {
    List<String> header = List.of("makespan", "cost", "cost_lower_bound", "vms", "rental");
    try (CsvOutput csv = workspace.createCsv("frontier.csv", header)) {
      for (FrontierPoint point : frontier) {
        csv.row(
            point.makespan(), point.cost(), point.costLowerBound(), point.vms(), point.counts());
      }
    }
  }
}
