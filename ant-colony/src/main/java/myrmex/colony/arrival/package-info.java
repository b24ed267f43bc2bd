/** The search for the least mean wait of tasks that arrive over time, and its bound. */
@NullMarked
package myrmex.colony.arrival;

import org.jspecify.annotations.NullMarked;
