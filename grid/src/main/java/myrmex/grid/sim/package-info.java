/** The discrete-event core, and the random numbers of a repetition. */
@NullMarked
package myrmex.grid.sim;

import org.jspecify.annotations.NullMarked;
