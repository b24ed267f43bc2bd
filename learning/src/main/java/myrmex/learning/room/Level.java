package myrmex.learning.room;

import java.util.function.IntFunction;

/**
 * A server, or the mean of those in a rack or a room.
 *
 * @param load the utilisation, from 0 to 1
 * @param free the share of cores that no job holds
 */
public record Level(double load, double free, double powerW, double tempC) {
  static Level mean(int from, int to, IntFunction<Level> levels) {
    double load = 0;
    double free = 0;
    double power = 0;
    double temp = 0;
    for (int i = from; i < to; i++) {
      Level level = levels.apply(i);
      load += level.load;
      free += level.free;
      power += level.powerW;
      temp += level.tempC;
    }
    int count = to - from;
    return new Level(load / count, free / count, power / count, temp / count);
  }
}
