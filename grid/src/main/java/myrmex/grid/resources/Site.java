package myrmex.grid.resources;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/** The resources of a scenario at their full speeds. */
public final class Site {
  public static final Setting RESOURCES = Setting.count("resources", 1, 1000);
  public static final Setting SPEED_RATIO = Setting.number("speed_ratio", 1, 1000);
  static final Setting BANDWIDTH = Setting.number("bandwidth_mb_s", 0.001, 1e6);
  static final Setting BANDWIDTH_RATIO = Setting.number("bandwidth_ratio", 1, 1000);
  public static final List<Setting> SETTINGS =
      List.of(RESOURCES, SPEED_RATIO, BANDWIDTH, BANDWIDTH_RATIO);

  private Site() {}

  /** Speeds lie around 1, and bandwidths around the scenario's. */
  public static List<Resource> of(Scenario scenario, long seed) {
    RandomStream random = new RandomStream(seed, "site", 0);
    List<Resource> resources = new ArrayList<>();
    for (int number = 1; number <= scenario.count(RESOURCES); number++) {
      resources.add(
          Resource.steady(
              Integer.toString(number),
              random.logUniform(scenario.number(SPEED_RATIO)),
              1e6
                  * scenario.number(BANDWIDTH)
                  * random.logUniform(scenario.number(BANDWIDTH_RATIO))));
    }
    return resources;
  }

  /** Those on which the costs of a matrix are seconds. */
  public static List<Resource> ofMatrix(int columns) {
    return IntStream.rangeClosed(1, columns)
        .mapToObj(number -> Resource.steady(Integer.toString(number), 1, 1))
        .toList();
  }
}
