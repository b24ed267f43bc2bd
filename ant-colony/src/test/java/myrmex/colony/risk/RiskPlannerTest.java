package myrmex.colony.risk;

import static myrmex.colony.risk.SyntheticLoads.DAY;
import static myrmex.colony.risk.SyntheticLoads.HOSTS;
import static myrmex.colony.risk.SyntheticLoads.hosts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Migration;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RiskPlannerTest {
  /** The means fill 10 hosts, and the peaks about 20. */
  private static final SyntheticLoads NOISY =
      SyntheticLoads.of(100, 6, (one, step, random) -> 10 + 3 * random.nextGaussian());

  private static Estate named(int hosts, int count) {
    return new Estate(
        List.of(new HostType("host", count, new double[] {100}, 1)),
        IntStream.range(0, hosts).mapToObj(host -> new Estate.Host("h" + host, 0)).toList());
  }

  @Test
  void headroomIsPooledAndHoldsOnLoadsThatWereNotSeen() throws Exception {
    RiskPlan plan = NOISY.plan(0.001);

    assertThat(hosts(plan)).isBetween(14, 17);
    assertThat(NOISY.overload(plan, HOSTS)).isLessThan(0.001);
  }

  @Test
  void aHigherTargetTakesFewerHostsAndTheEstimateIsNearWhatComes() throws Exception {
    Outlook outlook = NOISY.outlook(HOSTS, 0.05);
    RiskPlan plan = NOISY.plan(outlook, HOSTS, Rules.NONE, null);

    double expected = outlook.expectedOverload(plan.hostOf(), HOSTS);
    assertThat(hosts(plan)).isLessThan(14);
    assertThat(expected).isLessThanOrEqualTo(0.05);
    assertThat(NOISY.overload(plan, HOSTS)).isBetween(expected / 3, expected * 3);
    assertThat(plan.tradeOff())
        .hasSizeGreaterThan(2)
        .isSortedAccordingTo(Comparator.comparingInt(RiskPlan.Point::hosts))
        .isSortedAccordingTo(Comparator.comparingDouble(point -> -point.expectedOverload()));
  }

  @Test
  void constantLoadsNeedNoHeadroom() throws Exception {
    RiskPlan plan = SyntheticLoads.of(12, 1, (one, step, random) -> 25).plan(0.001);

    assertThat(hosts(plan)).isEqualTo(3);
  }

  @Test
  void seriesThatBurstTogetherAreKeptApart() throws Exception {
    // Three groups take turns. Two of one group overload a host, and one of each does not.
    int[] bursting = new Random(2).ints(12 * DAY, 0, 8).toArray();
    SyntheticLoads loads =
        SyntheticLoads.of(
            12,
            6,
            (one, step, random) -> random.nextDouble() + (bursting[step] == one / 4 ? 60 : 5));

    RiskPlan plan = loads.plan(0.001);

    assertThat(hosts(plan)).isEqualTo(4);
    assertThat(loads.overload(plan, HOSTS)).isZero();
  }

  @Test
  void noHostIsGivenUpForTheOthersSake() throws Exception {
    // A host with two is always overloaded, yet one such host would meet the target.
    SyntheticLoads loads = SyntheticLoads.of(1500, 1, (one, step, random) -> 51);

    assertThat(hosts(loads.plan(0.001))).isEqualTo(1500);
  }

  @Test
  void aSeriesThatIsAtRiskAloneOpensNoHostsToHideIt() throws Exception {
    SyntheticLoads loads =
        SyntheticLoads.of(
            11, 2, (one, step, random) -> one == 0 ? 80 + 20 * random.nextDouble() : 5);

    RiskPlan plan = loads.plan(0.001);

    assertThat(hosts(plan)).isEqualTo(2);
    assertThat(plan.seriesAtRiskAlone()).containsExactly(0);
  }

  @Test
  void theTypeThatHoldsMostForItsCostIsUsedUpFirst() throws Exception {
    Estate estate =
        new Estate(
            List.of(
                new HostType("old", HostType.UNLIMITED, new double[] {100}, 10),
                new HostType("new", 3, new double[] {300}, 12),
                new HostType("dear", HostType.UNLIMITED, new double[] {300}, 90)),
            List.of());

    RiskPlan plan = NOISY.plan(NOISY.outlook(estate, 0.001), estate, Rules.NONE, null);

    assertThat(Arrays.stream(plan.hostOf()).distinct().map(estate::typeOf).boxed())
        .filteredOn(type -> type > 0)
        .containsExactly(1, 1, 1);
    assertThat(NOISY.overload(plan, estate)).isLessThan(0.003);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void rulesAndTheLimitOnMovesAreKept(int seed) throws Exception {
    Random random = new Random(seed);
    int[] some = random.ints(0, 100).distinct().limit(16).toArray();
    Estate estate = named(25, HostType.UNLIMITED);
    Rules rules =
        new Rules(
            List.of(
                new Rules.Limit("apart", Arrays.copyOfRange(some, 0, 12), 1),
                new Rules.Together("together", Arrays.copyOfRange(some, 11, 14)),
                new Rules.Pin("pin", some[15], 24),
                new Rules.Provisioning(
                    "sizes", random.doubles(100, 1, 3).toArray(), new double[] {13})));
    Migration running = new Migration(IntStream.range(0, 100).map(one -> one % 25).toArray(), 25);

    RiskPlan plan = NOISY.plan(NOISY.outlook(estate, 0.001), estate, rules, running);

    assertThat(rules.brokenBy(plan.hostOf(), estate)).isEmpty();
    assertThat(running.movesTo(plan.hostOf())).isLessThanOrEqualTo(25);
    assertThat(hosts(plan)).isLessThan(25);
  }

  @Test
  void tooFewHostsOrMovesAreRefusedWithWhatWouldHelp() {
    Outlook outlook = NOISY.outlook(HOSTS, 0.001);
    Migration tight = new Migration(IntStream.range(0, 100).map(one -> one % 12).toArray(), 3);

    assertThatThrownBy(() -> NOISY.plan(outlook, named(0, 12), Rules.NONE, null))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("12 of the hosts", "Add hosts");
    assertThatThrownBy(() -> NOISY.plan(outlook, named(12, HostType.UNLIMITED), Rules.NONE, tight))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("--max-moves 3", "raise --max-moves");
  }
}
