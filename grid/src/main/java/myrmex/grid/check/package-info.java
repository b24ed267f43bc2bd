/** Validates executed schedules. It shares no code with the simulations. */
@NullMarked
package myrmex.grid.check;

import org.jspecify.annotations.NullMarked;
