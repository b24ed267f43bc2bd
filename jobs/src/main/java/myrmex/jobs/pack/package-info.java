/**
 * The {@code pack} command: series onto the fewest hosts, as known, as forecast, and in a backtest.
 */
@NullMarked
package myrmex.jobs.pack;

import org.jspecify.annotations.NullMarked;
