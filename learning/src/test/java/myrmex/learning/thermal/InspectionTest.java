package myrmex.learning.thermal;

import static myrmex.learning.thermal.Suspect.Reason.DRAWS_MORE;
import static myrmex.learning.thermal.Suspect.Reason.HOTTER;
import static myrmex.learning.thermal.Suspect.Reason.POWER_DRIFT;
import static myrmex.learning.thermal.Suspect.Reason.TEMP_DRIFT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InspectionTest {
  private static final int POINTS = 600;
  private static final ThermalState NONE = new ThermalState(0, 0);

  /** What a server adds to a healthy one's readings. */
  private interface Extra {
    ThermalState of(int server, double progress, double load);
  }

  /** Inlets span 10 degrees, and the later servers are the busier ones. */
  private static Inspection inspect(int servers, Extra extra) {
    Random random = new Random(servers);
    RoomHistory room = new RoomHistory();
    List<List<Sample>> all = new ArrayList<>();
    for (int server = 0; server < servers; server++) {
      double ownWatts = 3 * random.nextGaussian();
      double ownDegrees = random.nextGaussian();
      List<Sample> samples = new ArrayList<>();
      for (int point = 0; point < POINTS; point++) {
        double load = random.nextDouble() < (server + 1.0) / servers ? 1 : random.nextInt(2) / 2.0;
        double inlet = (server == 1 ? 27 : 17) + Math.sin(point / 40.0);
        ThermalState more = extra.of(server, (double) point / POINTS, load);
        ThermalState heat =
            new ThermalState(
                100 + 170 * load + inlet + ownWatts + more.powerW() + 5 * random.nextGaussian(),
                20 + 30 * load + inlet + ownDegrees + more.tempC() + random.nextGaussian());
        samples.add(
            new Sample(server, 300L * point, LoadFeatures.steadyState(load, 0), inlet, heat, heat));
      }
      room.add(samples);
      all.add(samples);
    }
    Inspection.Readings readings = new Inspection.Readings(room);
    all.forEach(samples -> readings.add("s" + samples.get(0).server(), samples));
    return readings.inspect(InletEffect.ASSUMED);
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 12, 40, 300})
  void aHealthyRoomNamesNobody(int servers) {
    Inspection inspection = inspect(servers, (server, progress, load) -> NONE);
    assertThat(inspection.suspects()).isEmpty();
    assertThat(inspection.comparedWithPeers()).isEqualTo(servers);
    assertThat(inspection.checkedForDrift()).isEqualTo(servers);
  }

  @Test
  void eachPlantedFaultIsNamedWithItsSize() {
    Inspection inspection =
        inspect(
            40,
            (server, progress, load) ->
                switch (server) {
                  case 3 -> new ThermalState(0, 10);
                  case 9 -> new ThermalState(40, 0);
                  case 15 -> new ThermalState(0, progress > 0.7 ? 9 : 0);
                  case 21 -> new ThermalState(progress > 0.7 ? -35 : 0, 0);
                  case 27 -> new ThermalState(0, 12 * load);
                  case 33 -> new ThermalState(-40, -10);
                  default -> NONE;
                });
    assertThat(inspection.suspects())
        .extracting(Suspect::server, Suspect::reason)
        .containsExactlyInAnyOrder(
            tuple("s3", HOTTER),
            tuple("s9", DRAWS_MORE),
            tuple("s15", TEMP_DRIFT),
            tuple("s21", POWER_DRIFT),
            tuple("s27", HOTTER));
    assertThat(inspection.suspects())
        .filteredOn(one -> one.reason() == DRAWS_MORE)
        .allSatisfy(one -> assertThat(one.difference()).isCloseTo(40, within(8.0)));
  }

  @ParameterizedTest
  @CsvSource({"2, 1", "3, 1", "5, 1", "5, 4"})
  void anOlderGenerationIsNoFaultAndHidesNone(int ofEvery, int older) {
    Inspection inspection =
        inspect(
            60,
            (server, progress, load) -> {
              double fault = server == 29 || server == 30 ? 12 : 0;
              return server % ofEvery < older
                  ? new ThermalState(60 + 40 * load, 12 + fault)
                  : new ThermalState(0, fault);
            });
    assertThat(inspection.servers()).containsExactlyInAnyOrder("s29", "s30");
  }

  @Test
  void aChangeInTheWholeRoomIsNoServersDrift() {
    Extra allButOne =
        (server, progress, load) -> server == 5 ? NONE : new ThermalState(0, 8 * progress);
    assertThat(inspect(30, allButOne).suspects()).isEmpty();
  }

  @Test
  void jobsThatMovePowerBothWaysAreNoDrift() {
    Extra jobs =
        (server, progress, load) ->
            server % 5 == 0 && progress > 0.7
                ? new ThermalState(server % 2 == 0 ? 40 : -40, 0)
                : NONE;
    assertThat(inspect(60, jobs).suspects()).isEmpty();
  }

  @Test
  void fourServersAreTooFewToCompare() {
    assertThat(inspect(4, (server, progress, load) -> new ThermalState(0, server == 0 ? 20 : 0)))
        .isEqualTo(new Inspection(List.of(), true, 0, 0));
  }

  /** Two servers are hot at full load, but only one was seen there. */
  @Test
  void aModelIsReadOnlyWithinEachServersRange() {
    List<ServerModel> servers =
        IntStream.range(0, 12)
            .mapToObj(
                i ->
                    new ServerModel(
                        "s" + i,
                        "",
                        new ThermalState(100, 20),
                        new ThermalState(300, i < 2 ? 100 : 60),
                        i == 5 ? 30 : 20,
                        100,
                        0,
                        i == 0 ? 0.05 : 1))
            .toList();
    ThermalModel.Unit unit =
        new ThermalModel.Unit(new LoadFeatures(1, 0, 0, 0), 0, new ThermalState(1, 1));
    Inspection inspection =
        Inspection.of(new ThermalModel(List.of(unit), new ThermalState(0, 1), servers, 0));
    assertThat(inspection.servers()).containsExactly("s1");
    assertThat(inspection.measured()).isFalse();
  }
}
