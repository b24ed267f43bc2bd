package myrmex.colony.rental;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.colony.Algorithm;
import myrmex.colony.Task;
import myrmex.colony.Timeline;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.heuristic.ListScheduling;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Tactics;
import myrmex.core.Fleet;
import org.junit.jupiter.api.Test;

class TightLeaseTest {
  private static final double HOUR = 3600;

  @Test
  void aLeaseMeetsTheDeadlineForLittleMoreThanTheBound() throws InterruptedException {
    Random random = new Random(1);
    List<Task> tasks =
        IntStream.range(0, 2000)
            .mapToObj(
                task ->
                    Task.of(
                        "t", random.nextInt(60, 900), random.nextInt(1, 5), random.nextInt(1, 5)))
            .toList();
    Fleet fleet =
        new Fleet(List.of(Cases.type("cheap", 10, 1, 8, 1), Cases.type("dear", 30, 1, 8, 2)));
    Workload workload = Workload.of(fleet, tasks);
    Terms terms = Terms.of(workload, 5.25 * HOUR, HOUR);
    Plan wholeFleet = terms.priced(ListScheduling.of(workload, Algorithm.ROUND_ROBIN));
    double bound = CostBound.byFillings(Terms.of(workload, 5 * HOUR, HOUR)).value();
    TightLease lease = new TightLease(terms);
    assertThat(lease.suits(wholeFleet, bound)).isTrue();

    Round round = new Round(1, 0, 1, 0, 1_000_000, 1);
    Timeline found =
        lease.fit(wholeFleet, 0, Tactics.ALL, round, 0, 1).orElseThrow().standing().best();

    assertThat(TimelineCheck.faultOf(workload, found)).isEmpty();
    Plan leased = terms.priced(found);
    assertThat(terms.value(leased)).isBetween(bound, 1.08 * bound);
    assertThat(lease.fit(leased, 2, Tactics.ALL, round, 0, 1)).as("a wider margin").isEmpty();
  }
}
