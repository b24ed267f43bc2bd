package myrmex.learning.allocator;

import java.util.ArrayList;
import java.util.List;
import myrmex.learning.room.Part;
import myrmex.learning.room.Policy;
import myrmex.learning.room.Room;
import org.jspecify.annotations.Nullable;

/** Scores every server that has room with one network, and remembers the best few. */
final class Chooser implements Policy {
  private static final int REMEMBERED = 4;

  record Choice(int server, float[] state, float value) {}

  private final QNetwork network;
  private final List<Choice> best = new ArrayList<>();
  private @Nullable Senses senses;

  Chooser(QNetwork network) {
    this.network = network;
  }

  Senses sensesOf(Room room) {
    if (senses == null || !senses.isOf(room)) {
      senses = new Senses(room);
    }
    return senses;
  }

  @Override
  public int choose(Room room, Part part) {
    Senses seen = sensesOf(room);
    double typicalCost = room.margins().typical(part);
    best.clear();
    for (int server = 0; server < room.servers(); server++) {
      if (room.fits(server, part)) {
        float[] state = seen.describe(server, room.server(server), part, typicalCost);
        float value = network.value(state);
        int rank = best.size();
        while (rank > 0 && value > best.get(rank - 1).value()) {
          rank--;
        }
        if (rank < REMEMBERED) {
          best.add(rank, new Choice(server, state, value));
          best.subList(Math.min(REMEMBERED, best.size()), best.size()).clear();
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
