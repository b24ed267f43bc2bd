/** Deadlines: the order of tasks on a machine, and moves that make fewer tasks late. */
@NullMarked
package myrmex.colony.deadline;

import org.jspecify.annotations.NullMarked;
