package myrmex.learning.allocator;

import java.util.ArrayList;
import java.util.List;
import myrmex.learning.room.JobPart;
import myrmex.learning.room.Policy;
import myrmex.learning.room.Room;
import org.jspecify.annotations.Nullable;

/**
 * The greedy policy of a Q-network: it values every server that has room, and takes the best. It
 * keeps the top few for a {@link Rollout}.
 */
final class QPolicy implements Policy {
  private static final int TOP_K = 4;

  record Choice(int server, float[] state, float value) {}

  private final QNetwork network;
  private final List<Choice> best = new ArrayList<>();
  private @Nullable Features features;

  QPolicy(QNetwork network) {
    this.network = network;
  }

  Features featuresOf(Room room) {
    if (features == null || !features.isOf(room)) {
      features = new Features(room);
    }
    return features;
  }

  @Override
  public int choose(Room room, JobPart part) {
    Features encoder = featuresOf(room);
    double typicalCost = room.marginalCosts().typical(part);
    best.clear();
    for (int server = 0; server < room.servers(); server++) {
      if (room.fits(server, part)) {
        float[] state = encoder.encode(server, room.server(server), part, typicalCost);
        float value = network.value(state);
        int rank = best.size();
        while (rank > 0 && value > best.get(rank - 1).value()) {
          rank--;
        }
        if (rank < TOP_K) {
          best.add(rank, new Choice(server, state, value));
          best.subList(Math.min(TOP_K, best.size()), best.size()).clear();
        }
      }
    }
    return best.get(0).server();
  }

  /** Of the last choice, with the best first. */
  List<Choice> best() {
    return best;
  }
}
