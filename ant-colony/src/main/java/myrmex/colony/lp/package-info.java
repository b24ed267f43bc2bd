/**
 * The linear relaxation: a price for each machine, and the lower bounds on makespan and cost that
 * the prices prove.
 */
@NullMarked
package myrmex.colony.lp;

import org.jspecify.annotations.NullMarked;
