package myrmex.learning.room;

import java.io.Serializable;
import java.util.function.IntFunction;

/**
 * The state of a server, or the mean state of those in a rack or a room.
 *
 * @param load the utilisation, from 0 to 1
 * @param free the share of cores that no job holds
 */
public record ServerState(double load, double free, double powerW, double tempC)
    implements Serializable {
  public static ServerState mean(int from, int to, IntFunction<ServerState> levels) {
    double load = 0;
    double free = 0;
    double power = 0;
    double temp = 0;
    for (int i = from; i < to; i++) {
      ServerState level = levels.apply(i);
      load += level.load;
      free += level.free;
      power += level.powerW;
      temp += level.tempC;
    }
    int count = to - from;
    return new ServerState(load / count, free / count, power / count, temp / count);
  }
}
