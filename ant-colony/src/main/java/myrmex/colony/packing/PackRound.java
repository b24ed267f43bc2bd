package myrmex.colony.packing;

import java.io.Serializable;

/**
 * One island's work in one round.
 *
 * @param nanos its time; 0 for a budget in steps
 * @param steps the steps of each ant, each of which weighs up to 32 exchanges; 0 for a budget in
 *     time
 * @param ants 0 where the hardware decides
 */
record PackRound(int number, int rounds, long nanos, long steps, int ants)
    implements Serializable {}
