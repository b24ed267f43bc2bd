/**
 * The makespan of tasks that follow their parents: HEFT, the colony, bounds and an exact search.
 */
@NullMarked
package myrmex.colony.graph;

import org.jspecify.annotations.NullMarked;
