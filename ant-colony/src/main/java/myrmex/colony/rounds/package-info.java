/** Chooses the colony for a workload, and runs its islands in rounds. */
@NullMarked
package myrmex.colony.rounds;

import org.jspecify.annotations.NullMarked;
