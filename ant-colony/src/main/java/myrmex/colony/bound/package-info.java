/**
 * The configuration bound and the exact search. Both ask, for a trial makespan, whether any
 * schedule reaches it.
 */
@NullMarked
package myrmex.colony.bound;

import org.jspecify.annotations.NullMarked;
