package myrmex.learning.thermal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ServerRankingTest {
  private static ServerModel server(double powerW, double tempC) {
    return new ServerModel(
        "s", "r", new ThermalState(powerW, tempC), new ThermalState(0, 0), 20, 100, 0, 1);
  }

  @Test
  void degreesAreTradedAgainstWattsAndEqualServersKeepTheirOrder() {
    List<ServerModel> servers =
        List.of(server(300, 60), server(280, 70), server(300, 60), server(290, 61));
    ThermalModel model = new ThermalModel(List.of(), new ThermalState(0, 0), servers, 0);
    assertThat(ServerRanking.of(model, servers, 0)).containsExactly(1, 3, 0, 2);
    assertThat(ServerRanking.of(model, servers, 3)).containsExactly(3, 0, 2, 1);
  }
}
