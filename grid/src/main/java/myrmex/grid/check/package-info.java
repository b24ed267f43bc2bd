/** The replay of an executed schedule. It shares no code with what ran the schedule. */
@NullMarked
package myrmex.grid.check;

import org.jspecify.annotations.NullMarked;
