package myrmex.colony.makespan;

import java.io.Serializable;

/**
 * A schedule in terms of the {@link ConstructionGraph}.
 *
 * @param score its value of the {@link ScaledObjective}
 * @param choice the pair that each task takes
 */
record ScoredSchedule(long score, int[] choice) implements Serializable {}
