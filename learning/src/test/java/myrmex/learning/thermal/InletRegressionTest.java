package myrmex.learning.thermal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class InletRegressionTest {
  private static final int DAY = 288;

  /** A room whose inlet sensors are noisy and read whole degrees. */
  private static final class Room {
    int servers = 20;
    int points = 3 * DAY;
    double wattsPerC = 2;
    double degreesPerC = 0.9;
    IntToDoubleFunction air = point -> 1.2 * Math.sin(2 * Math.PI * point / DAY);

    /** Full load in the room adds this much to every inlet, and twice that to every CPU. */
    double degreesPerRoomLoad;

    /** Power that all servers draw for a reason that no sensor shows. */
    IntToDoubleFunction hiddenWatts = point -> 0;

    InletEstimate estimate() {
      Random random = new Random(1);
      RoomHistory history = new RoomHistory();
      List<List<Sample>> all = new ArrayList<>();
      for (int server = 0; server < servers; server++) {
        List<Sample> samples = new ArrayList<>();
        for (int point = 0; point < points; point++) {
          double roomLoad = 0.5 + 0.3 * Math.sin(point / 17.0);
          double load = roomLoad + 0.2 * (random.nextDouble() - 0.5);
          double inlet =
              16 + 0.37 * server + air.applyAsDouble(point) + degreesPerRoomLoad * roomLoad;
          ThermalState heat =
              new ThermalState(
                  100
                      + 200 * load * (2 - load)
                      + wattsPerC * inlet
                      + hiddenWatts.applyAsDouble(point)
                      + 3 * random.nextGaussian(),
                  20
                      - server
                      + 35 * load
                      + degreesPerC * inlet
                      + 2 * degreesPerRoomLoad * roomLoad
                      + random.nextGaussian());
          double read = Math.rint(inlet + 0.6 * random.nextGaussian());
          samples.add(
              new Sample(
                  server, 300L * point, LoadFeatures.steadyState(load, 0), read, heat, heat));
        }
        history.add(samples);
        all.add(samples);
      }
      InletRegression regression = new InletRegression(history);
      all.forEach(regression::add);
      return regression.estimate();
    }

    void assertRecovered() {
      InletEffect effect = estimate().effect();
      assertThat(effect.wattsFitted() && effect.degreesFitted()).isTrue();
      assertThat(effect.wattsPerC()).isCloseTo(wattsPerC, within(0.2));
      assertThat(effect.degreesPerC()).isCloseTo(degreesPerC, within(0.06));
    }

    void assertAssumed(String why) {
      InletEstimate estimate = estimate();
      assertThat(estimate.effect()).isEqualTo(InletEffect.ASSUMED);
      assertThat(estimate.whyAssumed()).contains(why);
    }
  }

  private final Room room = new Room();

  /** A plain slope would be a third too low. */
  @Test
  void coarseSensorsDoNotFlattenTheSlope() {
    room.assertRecovered();
    assertThat(room.estimate().effect().swingC()).isCloseTo(2.4, within(0.3));
  }

  @Test
  void theRoomsLoadIsNotTakenForTheEffectOfTheAir() {
    room.degreesPerRoomLoad = 4;
    room.assertRecovered();
  }

  @Test
  void airThatOnlyFollowsTheLoadShowsNothing() {
    room.air = point -> 0;
    room.servers = 100;
    room.degreesPerRoomLoad = 10;
    room.assertAssumed("only with the load");
  }

  @Test
  void stillAirShowsNothing() {
    room.air = point -> 0;
    room.assertAssumed("inlets move by 0.");
  }

  @Test
  void oneDayIsTooShort() {
    room.points = DAY;
    room.assertAssumed("36 hours");
  }

  @Test
  void oneServerHasNoInstrument() {
    room.servers = 1;
    room.assertAssumed("two servers");
  }

  /** Were the 17,280 errors taken as independent, the standard error would be under 0.1 W. */
  @Test
  void errorsThatLastForHoursCountAsFewObservations() {
    room.hiddenWatts = point -> 8 * Math.sin(point / 29.0);
    InletEstimate estimate = room.estimate();
    assertThat(estimate.whyAssumed()).contains("power_w is too uncertain");
    assertThat(estimate.effect().wattsFitted()).isFalse();
    assertThat(estimate.effect().wattsPerC()).isEqualTo(InletEffect.ASSUMED.wattsPerC());
    assertThat(estimate.effect().degreesFitted()).isTrue();
    assertThat(estimate.effect().degreesPerC()).isCloseTo(room.degreesPerC, within(0.06));
  }

  @Test
  void aCpuThatCoolsInWarmerAirIsNotBelieved() {
    room.degreesPerC = -0.5;
    room.assertAssumed("cpu_temp_c is not physically plausible");
    assertThat(room.estimate().slopes().perC().tempC()).isCloseTo(-0.5, within(0.06));
  }
}
