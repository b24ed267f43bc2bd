package myrmex.colony.placement;

import static myrmex.colony.placement.Sites.named;
import static myrmex.colony.placement.Sites.rules;
import static myrmex.colony.placement.Sites.sizes;
import static myrmex.colony.placement.Sites.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.colony.estate.Rules.Limit;
import myrmex.colony.estate.Rules.Pin;
import myrmex.colony.estate.Rules.Provisioning;
import myrmex.colony.estate.Rules.Rule;
import myrmex.colony.estate.Rules.Together;
import myrmex.colony.packing.Demands;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;

class ConflictsTest {
  private static BadInputException failure() {
    return new BadInputException("none found.");
  }

  private static int[] of(int... series) {
    return series;
  }

  private static String refusal(int hosts, Demands demands, Rule... rules) {
    Throwable refusal =
        catchThrowable(() -> Conflicts.check(demands, named(type(hosts, 1, 10)), rules(rules)));
    assertThat(refusal).isInstanceOf(BadInputException.class);
    return refusal.getMessage();
  }

  private static String explanation(int hosts, Demands demands, Rule... rules) {
    return Conflicts.explain(demands, named(type(hosts, 1, 10)), rules(rules), failure())
        .getMessage();
  }

  @Test
  void aChainOfTogetherAgainstApart() {
    assertThat(
            refusal(
                4,
                sizes(10, 1, 1, 1, 1),
                new Together("web", of(0, 1)),
                new Together("logs", of(1, 3)),
                new Together("cache", of(1, 2)),
                new Limit("apart", of(0, 2), 1)))
        .isEqualTo(
            """
            these 3 rules cannot be met: "s0", "s2" would have to share a host.
              apart: "s0", "s2"
              web: "s0", "s1"
              cache: "s1", "s2\"""");
  }

  @Test
  void pinsThatConflict() {
    Demands demands = sizes(10, 6, 6, 1);
    assertThat(
            refusal(
                3, demands, new Pin("a", 0, 0), new Pin("b", 2, 1), new Together("c", of(0, 2))))
        .contains("these 3 rules", "both host \"h0\" and host \"h1\"");
    assertThat(refusal(3, demands, new Pin("a", 0, 0), new Pin("b", 2, 0), new Pin("c", 1, 0)))
        .contains("these 2 rules", "host \"h0\" cannot hold \"s0\", \"s1\": cpu reaches 12 of 10");
    assertThat(
            refusal(
                3, demands, new Pin("a", 0, 0), new Pin("b", 2, 0), new Limit("c", of(0, 1, 2), 1)))
        .contains("these 3 rules", "would have to share a host");
  }

  @Test
  void tooLargeOrTooMany() {
    Demands demands = sizes(10, 6, 6, 1);
    assertThat(refusal(3, demands, new Together("a", of(0, 1))))
        .contains("this rule", "no host can hold");
    assertThat(refusal(2, demands, new Limit("a", of(0, 1, 2), 1)))
        .contains("need 3 hosts, and there are 2");
    assertThat(
            refusal(2, demands, new Provisioning("a", new double[] {8, 8, 8}, new double[] {10})))
        .contains("this rule", "reaches 24 of 20");
    assertThat(refusal(1, demands)).contains("hosts are too few", "cpu reaches 13 of 10");
  }

  @Test
  void onlyAProofSaysCannot() {
    assertThat(explanation(2, sizes(10, 6, 6, 6), new Limit("a", of(0, 1), 1)))
        .startsWith(
            "the hosts are too few: the 3 series do not fit the 2 hosts, even without the rules");
    assertThat(explanation(2, sizes(10, 6, 6)))
        .startsWith("none found. The hosts and rules do allow");
    assertThat(explanation(30, sizes(10, IntStream.range(0, 61).mapToDouble(one -> 4).toArray())))
        .startsWith("no placement was found for the 61 series on the 30 hosts");
  }

  @Test
  void theRulesThatAreNamedConflictAndNoneIsNeedless() {
    Random random = new Random(3);
    int bySearch = 0;
    for (int trial = 0; trial < 400; trial++) {
      Site site = Sites.random(random, 5, 2, 5);
      Throwable refusal =
          catchThrowable(() -> Conflicts.check(site.demands(), site.estate(), site.rules()));
      String message =
          Conflicts.explain(site.demands(), site.estate(), site.rules(), failure()).getMessage();
      if (Sites.anyPlacement(site, any -> true)) {
        assertThat(refusal).isNull();
        assertThat(message).contains("do allow a placement");
        continue;
      }
      List<Rule> core =
          site.rules().all().stream().filter(rule -> message.contains(rule.text())).toList();
      assertThat(message).contains(core.isEmpty() ? "hosts are too few" : "cannot be met");
      assertThat(Sites.anyPlacement(site.under(core), any -> true)).isFalse();
      bySearch += refusal == null ? 1 : 0;
      for (Rule dropped : core) {
        Site rest = site.under(core.stream().filter(rule -> !rule.equals(dropped)).toList());
        assertThat(
                refusal == null
                    ? Sites.anyPlacement(rest, any -> true)
                    : Contradiction.in(rest).isEmpty())
            .isTrue();
      }
    }
    assertThat(bySearch).isGreaterThan(10);
  }
}
