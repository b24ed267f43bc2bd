/**
 * The configuration LP and the exact search. Both decide, for a trial makespan, whether any
 * schedule reaches it.
 */
@NullMarked
package myrmex.colony.bound;

import org.jspecify.annotations.NullMarked;
