package myrmex.learning.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class EpisodeTest {
  private static final Episode.Listener NO_LISTENER = new Episode.Listener() {};

  private static EpisodeResult run(Scenario scenario, Rule rule, Arrival... arrivals) {
    return Episode.run(scenario, List.of(arrivals), rule.start(scenario, 1), NO_LISTENER);
  }

  private static Arrival at(int step, JobRequest job) {
    return new Arrival(job, step, job.steps());
  }

  @Test
  void figuresAreThoseWorkedOutByHand() {
    JobRequest halfADay = Rooms.job(8, 144, 1);
    EpisodeResult result =
        run(Rooms.rack(Rooms.model(55, 20), List.of(halfADay)), Rule.FIRST_FIT, at(0, halfADay));
    double itKwh = (2 * 100 * 24 + 200 * 12) / 1000.0;
    Map.ofEntries(
            entry(Metric.IT_ENERGY_KWH, itKwh),
            entry(Metric.COOLING_ENERGY_KWH, itKwh / 4),
            entry(Metric.ENERGY_KWH, itKwh * 1.25),
            entry(Metric.MEAN_BUSY_TEMP_C, 85.0),
            entry(Metric.MEAN_TEMP_C, 30 + 55 / 4.0),
            entry(Metric.PEAK_TEMP_C, 85.0),
            entry(Metric.HOT_SPOT_HOURS, 12.0),
            entry(Metric.JOBS_FINISHED, 1.0),
            entry(Metric.MEAN_WAIT_S, 0.0),
            entry(Metric.LOAD, 0.25),
            entry(Metric.REWARD, -(0.2 * 150 * 1.25 + 85 + 0.5 * 25)))
        .forEach(
            (metric, value) ->
                assertThat(result.get(metric)).as(metric.name()).isCloseTo(value, within(1e-9)));
    assertThat(result.hours()).hasSize(24);
    assertThat(result.servers()).extracting(ServerState::powerW).containsExactly(200.0, 100.0);
  }

  @Test
  void aJobWaitsOnlyUntilThereIsRoomAndASmallerOnePassesIt() {
    Scenario scenario = Rooms.rack(Rooms.model(20, 20), List.of(Rooms.job(1, 1, 1)));
    EpisodeResult result =
        run(
            scenario,
            Rule.FIRST_FIT,
            at(0, Rooms.job(12, 10, 1)),
            at(1, Rooms.job(16, 500, 1)),
            at(2, Rooms.job(4, 3, 1)),
            at(280, Rooms.job(1, 1, 1)));
    assertThat(result.get(Metric.MEAN_WAIT_S)).isEqualTo((0 + 9 + 0 + 8) * 300 / 4.0);
    assertThat(result.get(Metric.JOBS_FINISHED)).isEqualTo(2);
  }

  /** Keeps its own books, from the placements alone. */
  @ParameterizedTest
  @EnumSource(Rule.class)
  void noRuleOverfillsAServerOrChangesTheService(Rule rule) {
    Scenario scenario = Rooms.mixed(new RoomSize(3, 4, 8), 0.9, 1, 3, 8, 13, 40);
    for (long seed = 1; seed <= 3; seed++) {
      List<Placement> placed = new ArrayList<>();
      EpisodeResult result =
          Episode.run(
              scenario,
              Arrival.draw(scenario, seed),
              rule.start(scenario, seed),
              new Episode.Listener() {
                @Override
                public void beforePlacement(Room room, Placement placement) {
                  placed.add(placement);
                }

                @Override
                public void afterStep(Room room, int step) {
                  int[] held = new int[room.servers()];
                  placed.stream()
                      .filter(placement -> placement.end() > step)
                      .forEach(placement -> held[placement.server()] += placement.part().cores());
                  IntStream.range(0, held.length)
                      .forEach(
                          server ->
                              assertThat(held[server])
                                  .isLessThanOrEqualTo(8)
                                  .isEqualTo(8 - room.freeCores(server)));
                }
              });
      EpisodeResult plain = Episode.run(scenario, seed, Rule.FIRST_FIT.start(scenario, seed));
      assertThat(plain.get(Metric.MEAN_WAIT_S)).isPositive();
      for (Metric metric : List.of(Metric.MEAN_WAIT_S, Metric.JOBS_FINISHED, Metric.LOAD)) {
        assertThat(result.get(metric)).isCloseTo(plain.get(metric), within(1e-9));
      }
    }
  }

  @Test
  void aPolicyThatOverfillsAServerIsStopped() {
    Scenario scenario = Rooms.rack(Rooms.model(20, 20), List.of(Rooms.job(16, 5, 1)));
    assertThatThrownBy(() -> Episode.run(scenario, 1, (room, part) -> 0))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("no room for 8 cores");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.2, 0.6})
  void theRoomAveragesItsLoad(double load) {
    Scenario scenario = Rooms.mixed(new RoomSize(4, 30, 8), load, 1, 3, 8);
    assertThat(Episode.run(scenario, 1, Rule.RANDOM.start(scenario, 1)).get(Metric.LOAD))
        .isCloseTo(load, within(0.01));
  }

  @ParameterizedTest
  @CsvSource({
    "ROUND_ROBIN, 0 1 2 3 0",
    "FIRST_FIT, 0 1 2 0 0",
    "COOLEST_FIRST, 0 1 2 0 0",
    "FIXED_RANKING, 2 0 3 2 2",
    "GREEDY, 2 0 3 2 2"
  })
  void rulesChooseAsTheyAreNamed(Rule rule, String servers) {
    JobRequest job = Rooms.job(8, 5, 1);
    assertThat(
            chosen(
                Rooms.rack(Rooms.model(20, 40, 10, 30), List.of(job)),
                rule,
                at(0, Rooms.job(24, 5, 1)),
                at(10, job),
                at(20, job)))
        .isEqualTo(servers);
  }

  @Test
  void coolestFirstPassesAWarmServerThatHasRoom() {
    JobRequest job = Rooms.job(2, 50, 1);
    assertThat(
            chosen(
                Rooms.rack(Rooms.model(20, 40), List.of(job)),
                Rule.COOLEST_FIRST,
                at(0, job),
                at(5, job),
                at(10, job)))
        .isEqualTo("0 1 0");
  }

  @Test
  void theMatchedRankingLeavesTheCoolestServerToABusyJob() {
    JobRequest idle = Rooms.job(8, 50, 0);
    JobRequest busy = Rooms.job(8, 50, 1);
    Scenario scenario = Rooms.rack(Rooms.model(10, 20, 30, 40, 45, 46), List.of(idle, busy));
    assertThat(chosen(scenario, Rule.MATCHED_RANKING, at(0, idle), at(1, busy))).matches("[1-5] 0");
    assertThat(chosen(scenario, Rule.FIXED_RANKING, at(0, idle), at(1, busy))).isEqualTo("0 1");
  }

  @Test
  void aRareHugeJobDoesNotOvershootTheLoad() {
    Scenario rack =
        Rooms.rack(
            Rooms.model(20, 20, 20, 20), List.of(Rooms.job(1, 48, 1), Rooms.job(32, 288, 1)));
    for (long seed = 1; seed <= 5; seed++) {
      assertThat(Episode.run(rack, seed, Rule.FIRST_FIT.start(rack, seed)).get(Metric.LOAD))
          .isLessThan(0.64);
    }
  }

  private static String chosen(Scenario scenario, Rule rule, Arrival... arrivals) {
    StringJoiner servers = new StringJoiner(" ");
    Episode.run(
        scenario,
        List.of(arrivals),
        rule.start(scenario, 1),
        new Episode.Listener() {
          @Override
          public void beforePlacement(Room room, Placement placement) {
            servers.add(Integer.toString(placement.server()));
          }
        });
    return servers.toString();
  }

  @Test
  void utilisationFollowsItsDriftAndThenHolds() {
    float[][] paths = new float[101][];
    paths[50] = new float[] {0.25f, 0.75f};
    UtilisationDrift drift = new UtilisationDrift(600, paths);
    assertThat(
            IntStream.range(0, 8).mapToDouble(age -> drift.utilisation(Rooms.job(1, 8, 0.5), age)))
        .containsExactly(0.5, 0.5, 0.75, 0.75, 1.0, 1.0, 1.0, 1.0);
  }
}
