/** What series need of a host: as measured, as estimated with headroom, and in a backtest. */
@NullMarked
package myrmex.learning.demand;

import org.jspecify.annotations.NullMarked;
