/**
 * The ant colony. It minimises the makespan, or the cost under a limit on the makespan. Start from
 * {@link myrmex.colony.makespan.ColonySearch}.
 */
@NullMarked
package myrmex.colony.makespan;

import org.jspecify.annotations.NullMarked;
