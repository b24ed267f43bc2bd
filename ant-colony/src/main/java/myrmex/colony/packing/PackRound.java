package myrmex.colony.packing;

/**
 * One island's work in one round.
 *
 * @param nanos its time; 0 for a budget in steps
 * @param steps the steps of each ant; 0 for a budget in time
 * @param ants 0 where the hardware decides
 */
public record PackRound(int number, int rounds, int islands, long nanos, long steps, int ants) {}
