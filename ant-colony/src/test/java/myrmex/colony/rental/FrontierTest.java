package myrmex.colony.rental;

import static myrmex.colony.rental.Cases.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.Bill;
import myrmex.colony.Budget;
import myrmex.colony.Task;
import myrmex.colony.Timeline;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.graph.Heft;
import myrmex.colony.rental.Cases.Kind;
import myrmex.colony.rental.Frontier.Point;
import myrmex.colony.timeline.Tactics;
import myrmex.core.Fleet;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FrontierTest {
  private static final double HOUR = 3600;

  private static Frontier frontier(Workload workload, double period, int cores) {
    return new Frontier(workload, period, Tactics.ALL, Budget.ofSteps(500_000, 1, 1, 1), 1, cores);
  }

  @Property
  void pointsAreValidUndominatedAndTheSameOnAnyCores(@ForAll Kind kind)
      throws InterruptedException {
    Workload workload = Cases.mixed(kind, 150, 5);
    Timeline shortest = Heft.of(workload);

    List<Point> points = frontier(workload, 600, 1).from(shortest);

    assertThat(points).hasSizeBetween(4, 10).isEqualTo(frontier(workload, 600, 3).from(shortest));
    assertThat(points.get(0).makespan()).isLessThanOrEqualTo(shortest.makespan(workload));
    for (int i = 0; i < points.size(); i++) {
      Point point = points.get(i);
      assertThat(TimelineCheck.faultOf(workload, point.timeline())).isEmpty();
      assertThat(point.makespan()).isEqualTo(point.timeline().makespan(workload));
      assertThat(point.cost()).isEqualTo(Bill.of(workload, point.timeline(), 600).total());
      assertThat(point.costBound()).isPositive().isLessThanOrEqualTo(point.cost());
      if (i > 0) {
        assertThat(point.makespan()).isGreaterThan(points.get(i - 1).makespan());
        assertThat(point.cost()).isLessThan(points.get(i - 1).cost());
      }
    }
  }

  @Example
  void itEndsWhereOneVmForOnePeriodDoesAll() throws InterruptedException {
    Workload workload = Cases.alike(60, 60, 1, type("vm", 60, 1, 1, 1));

    List<Point> points = frontier(workload, HOUR, 1).from(Heft.of(workload));

    assertThat(points).hasSizeGreaterThan(5).allMatch(point -> point.cost() == point.costBound());
    assertThat(points.get(0).cost()).isCloseTo(60, within(1e-9));
    assertThat(points.get(points.size() - 1).cost()).isCloseTo(1, within(1e-9));
  }

  @Example
  void shortTasksBesideALongOneShareFewVms() throws InterruptedException {
    List<Task> tasks =
        IntStream.range(0, 201).mapToObj(i -> Task.of("t" + i, i == 0 ? 3000 : 300, 0, 0)).toList();
    Workload workload = Workload.of(new Fleet(List.of(type("vm", 201, 1, 1, 1))), tasks);
    Timeline spread = Heft.of(workload);

    Timeline gathered = frontier(workload, HOUR, 1).cheapened(spread);

    assertThat(Bill.of(workload, spread, HOUR).total()).isCloseTo(201, within(1e-9));
    assertThat(Bill.of(workload, gathered, HOUR).total()).isCloseTo(21, within(1e-9));
    assertThat(gathered.makespan(workload)).isEqualTo(3000);
  }

  @Example
  void tasksOfNoLengthHaveOnePoint() throws InterruptedException {
    Workload workload = Cases.alike(3, 0, 1, type("vm", 2, 1, 1, 1));
    Frontier frontier = frontier(workload, HOUR, 1);

    assertThat(frontier.from(frontier.cheapened(Heft.of(workload))))
        .extracting(Point::cost)
        .containsExactly(0.0);
  }
}
