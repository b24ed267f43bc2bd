package myrmex.learning.sleep;

import java.util.stream.IntStream;

/**
 * The baseline: always on, with the cooling left alone. It takes the next server in the racks that
 * has room.
 */
public final class RoundRobin implements Controller {
  private final int[] atPosition;
  private int last = -1;

  public RoundRobin(Site site) {
    this.atPosition = new int[site.servers()];
    IntStream.range(0, atPosition.length)
        .forEach(server -> atPosition[site.slots().get(server).position()] = server);
  }

  @Override
  public void place(Servers servers, Run run) {
    Controller.inParts(servers, run, cores -> next(servers, cores));
  }

  private int next(Servers servers, int cores) {
    do {
      last = last + 1 == atPosition.length ? 0 : last + 1;
    } while (servers.freeCores(atPosition[last]) < cores);
    return atPosition[last];
  }
}
