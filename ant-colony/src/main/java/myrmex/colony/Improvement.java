package myrmex.colony;

import java.io.Serializable;

/**
 * A moment at which a search had a better schedule than before.
 *
 * @param seconds counted as {@link Solution#searchSeconds} is
 * @param value the makespan, or the cost where that is the objective
 */
public record Improvement(double seconds, double value) implements Serializable {}
