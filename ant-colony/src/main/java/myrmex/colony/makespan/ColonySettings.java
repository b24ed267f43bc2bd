package myrmex.colony.makespan;

import java.util.Set;
import myrmex.colony.Budget;
import myrmex.colony.Mechanism;
import myrmex.core.task.TaskRunner;
import myrmex.core.task.ThreadRunner;
import myrmex.gpu.Device;

/**
 * How the colony searches, whatever the objective.
 *
 * @param usesPheromone false for the local search alone
 * @param exact whether the exact search runs before and after the rounds
 * @param runner where the islands run
 */
public record ColonySettings(
    Budget budget,
    long seed,
    Device device,
    Set<Mechanism> mechanisms,
    boolean usesPheromone,
    boolean exact,
    TaskRunner runner) {
  /** How many threads of this process the search may use between rounds. */
  int localThreads() {
    return runner instanceof ThreadRunner threads
        ? threads.cores()
        : Runtime.getRuntime().availableProcessors();
  }
}
