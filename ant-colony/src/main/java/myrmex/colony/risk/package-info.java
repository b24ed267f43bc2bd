/** Placements for the time after a history of loads, to a stated risk of overload. */
@NullMarked
package myrmex.colony.risk;

import org.jspecify.annotations.NullMarked;
