package myrmex.colony.makespan;

import myrmex.colony.LowerBound;
import myrmex.colony.Schedule;
import myrmex.colony.search.Progress;

/**
 * The best schedule so far, and what it took to find.
 *
 * @param bound on the makespan, whatever the objective
 */
public record Incumbent(Schedule schedule, LowerBound bound, Progress progress) {}
