package myrmex.queue.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import myrmex.queue.Ending;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each problem is planted in a healthy log, and must be the only one found. */
class ProblemsTest {
  private final Site site = Site.healthy(10, 200, 1);

  @Test
  void aHealthyLogHasNone() {
    assertThat(site.usage().problems()).isEmpty();
  }

  private static Arguments habit(Waste kind, Consumer<Job> change) {
    return arguments(kind, change);
  }

  static Stream<Arguments> habits() {
    return Stream.of(
        habit(Waste.TIMEOUTS, job -> job.ending = Ending.TIMEOUT),
        habit(Waste.FAILURES, job -> job.ending = Ending.FAILED),
        habit(Waste.FAILURES, job -> job.ending = Ending.OUT_OF_MEMORY),
        habit(Waste.INTERRUPTIONS, job -> job.ending = Ending.INTERRUPTED),
        habit(Waste.IDLE_CORES, job -> job.cpuShare = 0.25),
        habit(Waste.UNUSED_WALL_TIME, job -> job.limit = 72 * 3600));
  }

  @ParameterizedTest
  @MethodSource("habits")
  void oneUsersHabitIsFoundAndIsTheirs(Waste kind, Consumer<Job> change) {
    List<Problem> found = site.change("user3", change).usage().problems();

    assertThat(found).hasSize(1);
    Problem.Wasted wasted = (Problem.Wasted) found.get(0);
    assertThat(wasted.kind()).isEqualTo(kind);
    assertThat(wasted.users()).extracting(Share::name).containsExactly("user3");
    assertThat(wasted.sum().cases())
        .isEqualTo((double) site.jobs().stream().filter(job -> job.user.equals("user3")).count());
  }

  @Test
  void cancellationsOnceTheyAreMany() {
    site.change(job -> job.ending = job.user.matches("user[1-3]") ? Ending.CANCELLED : job.ending);

    assertThat(site.usage().problems())
        .extracting(problem -> ((Problem.Wasted) problem).kind())
        .containsExactly(Waste.CANCELLATIONS);
  }

  @Test
  void oversizedMemory() {
    List<Problem> found = site.change(job -> job.memoryShare = 0.125).usage().problems();

    assertThat(found).hasSize(1);
    assertThat(((Problem.Wasted) found.get(0)).sum().wastedInCases()).isEqualTo(2000 * 7.0);
    assertThat(found.get(0).coreHours()).isNaN();
  }

  static Stream<Consumer<Job>> harmless() {
    return Stream.of(
        job -> job.ending = job.start == 0 ? Ending.TIMEOUT : Ending.FINISHED,
        job -> job.ending = job.user.equals("user3") ? Ending.CANCELLED : Ending.FINISHED,
        job -> job.cpuShare = 0.5,
        job -> job.cpuShare = job.memoryShare = job.limit = Double.NaN,
        job -> {
          job.gpus = 1;
          job.cpuShare = 0.1;
        },
        job -> {
          job.wait = 86_400;
          job.held = 86_400;
        });
  }

  @ParameterizedTest
  @MethodSource("harmless")
  void whatIsRareChosenOrUnknownIsNone(Consumer<Job> change) {
    assertThat(site.change(change).usage().problems()).isEmpty();
  }

  @Test
  void aSlowQueue() {
    site.change(
        "user3",
        job -> {
          job.queue = "long";
          job.wait = 36_000;
        });

    assertThat(site.usage().waits())
        .filteredOn(row -> row.name().equals("long"))
        .extracting(Waits::shareOverHour, Waits::shareOverDay)
        .containsExactly(tuple(1.0, 0.0));
    assertThat(site.usage().problems())
        .singleElement()
        .isInstanceOfSatisfying(
            Problem.LongWaits.class, found -> assertThat(found.queue().name()).isEqualTo("long"));
  }

  @Test
  void coresThatNobodyAsksFor() {
    List<Problem> found = site.usage(OptionalLong.of(100), false).problems();

    assertThat(found).singleElement().isInstanceOf(Problem.SpareCores.class);
    // The demand is 40 running cores, and 8 that wait in the last slot of each hour.
    assertThat(found.get(0).coreHours()).isEqualTo((100 - 48) * 200.0);
  }

  @Test
  void coresThatStandFreeWhileJobsWait() {
    List<Problem> found =
        site.change(job -> job.wait = 3600).usage(OptionalLong.of(60), false).problems();

    assertThat(found).singleElement().isInstanceOf(Problem.IdleWhileWaiting.class);
    // Of the 40 cores that wait, 20 are free. Each of the 2,000 runs waits an hour.
    assertThat(found.get(0).waitHours()).isCloseTo(1000, within(1e-6));
  }

  @Test
  void theFiveCostliestComeInOrder() {
    site.change(job -> job.memoryShare = 0.1)
        .change(job -> job.limit = 72 * 3600)
        .change("user0", job -> job.cpuShare = 0.3)
        .change(job -> job.ending = job.user.matches("user[1-3]") ? Ending.FAILED : job.ending)
        .change(job -> job.ending = job.user.matches("user[45]") ? Ending.TIMEOUT : job.ending)
        .change("user6", job -> job.ending = Ending.INTERRUPTED);

    assertThat(site.usage().problems())
        .extracting(problem -> ((Problem.Wasted) problem).kind())
        .containsExactly(
            Waste.FAILURES,
            Waste.TIMEOUTS,
            Waste.INTERRUPTIONS,
            Waste.IDLE_CORES,
            Waste.UNUSED_MEMORY);
  }
}
