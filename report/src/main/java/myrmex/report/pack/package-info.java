/** The results of {@code pack} and of its backtest. */
@NullMarked
package myrmex.report.pack;

import org.jspecify.annotations.NullMarked;
