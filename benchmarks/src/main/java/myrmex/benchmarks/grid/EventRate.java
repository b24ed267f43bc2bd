package myrmex.benchmarks.grid;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import myrmex.core.event.RandomStream;
import myrmex.core.event.Simulation;
import org.cloudsimplus.core.CloudSimEntity;
import org.cloudsimplus.core.CloudSimPlus;
import org.cloudsimplus.core.events.SimEvent;

/**
 * The hold model: 10,000 events are pending, and each sets another an exponential time ahead. It
 * runs on the grid's core or on that of CloudSim Plus.
 */
final class EventRate {
  private static final int PENDING = 10_000;
  private static final double MEAN_SECONDS = 1000;

  private final RandomStream random = new RandomStream(1, "hold", 0);
  private final long events;
  private long set;
  private long handled;

  private EventRate(long events) {
    this.events = events;
  }

  /** The arguments are myrmex or cloudsim, the number of events, and the output folder. */
  public static void main(String[] args) throws IOException {
    EventRate hold = new EventRate(Long.parseLong(args[1]));
    long before = System.nanoTime();
    if (args[0].equals("myrmex")) {
      hold.onCore();
    } else {
      hold.onCloudSim();
    }
    double seconds = (System.nanoTime() - before) / 1e9;
    if (hold.handled != hold.events) {
      throw new IllegalStateException(hold.handled + " events of " + hold.events + " were handled");
    }
    new ObjectMapper()
        .writeValue(
            new File(args[2], "summary.json"),
            Map.of("millions_per_s", hold.handled / seconds / 1e6));
  }

  private void setNext(DoubleConsumer after) {
    if (set < events) {
      set++;
      after.accept(random.exponential(MEAN_SECONDS));
    }
  }

  private void onCore() {
    Simulation clock = new Simulation();
    IntStream.range(0, PENDING).forEach(unused -> hold(clock));
    clock.runUntil(() -> false);
  }

  private void hold(Simulation clock) {
    setNext(
        seconds ->
            clock.after(
                seconds,
                () -> {
                  handled++;
                  hold(clock);
                }));
  }

  private void onCloudSim() {

    CloudSimPlus simulation = new CloudSimPlus(1e-9);
    CloudSimEntity unused =
        new CloudSimEntity(simulation) {
          private static final int TAG = 9999;

          @Override
          protected void startInternal() {
            IntStream.range(0, PENDING)
                .forEach(number -> setNext(seconds -> schedule(seconds, TAG)));
          }

          @Override
          public void processEvent(SimEvent event) {
            if (event.getTag() == TAG) {
              handled++;
              setNext(seconds -> schedule(seconds, TAG));
            }
          }
        };
    simulation.start();
  }
}
