package myrmex.learning.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.learning.agent.Agent;
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.agent.SleepPolicy;
import myrmex.learning.allocator.Allocator;
import myrmex.learning.allocator.QNetwork;
import myrmex.learning.allocator.TrainedPolicy;
import myrmex.learning.room.Scenario;
import myrmex.learning.sleep.DemandForecast;
import myrmex.learning.sleep.Sites;
import myrmex.learning.sleep.Study;
import myrmex.learning.sleep.Thermostat;
import myrmex.learning.sleep.TunedRules;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Untrained policies in a room where s0 is hot, s1 is cool, and s2 lies between. */
class HostChoiceTest {
  private static final Scenario ROOM = Sites.scenario(55, 30, 45);

  private static TrainedPolicy sleeping() throws IOException {
    Study study = Sites.study(2, 1);
    Thermostat.Price heat = new Thermostat.Price(30, 1);
    TunedRules rules =
        new TunedRules(
            DemandForecast.fit(study.site(), study.draw(1)), 3, heat, false, List.of(), List.of());
    return SleepAllocator.trainedIn(
        ROOM, study, rules, new SleepPolicy(Agent.untrained(1), heat, 5000));
  }

  private static Map<String, Integer> hosts(
      TrainedPolicy policy, String table, int cores, int seconds) throws IOException {
    byte[] bytes = table.replace('|', '\n').getBytes(UTF_8);
    return new HostChoice(
            ROOM.model(),
            policy,
            ServerStates.read(new ByteArrayInputStream(bytes), "now.csv", 8),
            8)
        .hosts(new HostChoice.Request(cores, 1, seconds, 0, null, 0));
  }

  @Test
  void aBusyJobGetsTheCoolestServersThatHaveRoomAndAreListed() throws IOException {
    for (TrainedPolicy policy :
        List.of(sleeping(), Allocator.trainedIn(ROOM, QNetwork.untrained(20, 1)))) {
      assertThat(hosts(policy, "server,free_cores|s0,8|s1,8|s2,8", 16, 3600))
          .isEqualTo(Map.of("s1", 8, "s2", 8));
      assertThat(hosts(policy, "server,free_cores|s0,8|s1,7|s2,8", 8, 3600))
          .isEqualTo(Map.of("s2", 8));
      assertThat(hosts(policy, "server,free_cores|s0,8|other,8", 8, 3600))
          .isEqualTo(Map.of("s0", 8));
      assertThat(hosts(policy, "server,free_cores|s0,3|s1,0|s2,2", 5, 3600))
          .isEqualTo(Map.of("s0", 3, "s2", 2));
    }
  }

  @Test
  void onlyALongJobIsWorthWakingABetterServer() throws IOException {
    String table = "server,free_cores,state|s0,8,awake|s1,8,Asleep";
    assertThat(hosts(sleeping(), table, 8, 600)).containsOnlyKeys("s0");
    assertThat(hosts(sleeping(), table, 8, 30 * 86_400)).containsOnlyKeys("s1");
  }

  @Test
  void aSmallJobJoinsTheServerThatStaysInUseAsLongAsItRuns() throws IOException {
    assertThat(hosts(sleeping(), "server,free_cores,hours_left|s0,8,|s1,2,0.1|s2,2,30", 2, 86_400))
        .containsOnlyKeys("s2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      value = {
        "server,free_cores|s0,3 > have 3 free",
        "server,free_cores|x,8 > none of the model's servers",
        "server,free_cores|s0,8|s0,8 > twice",
        "server,free_cores|s0,24 > --cores-per-server",
        "server,free_cores|s0,2.5 > whole number",
        "server,free_cores|,8 > names no server",
        "server,free_cores,state|s0,8,down > Leave out",
        "server,free_cores,state|s0,4,asleep > all its 8 cores",
        "server,free_cores,cpu_pct|s0,4,400 > from 0 to 100",
        "server,free_cores,status|s0,8,down > no column",
        "server,cores|s0,8 > free_cores"
      })
  void aBadStateIsRefusedByItsCause(String table, String message) {
    assertThatThrownBy(() -> hosts(sleeping(), table, 4, 60))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }
}
