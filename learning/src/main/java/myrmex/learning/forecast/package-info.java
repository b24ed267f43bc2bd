/**
 * A stored forecaster: LSTMs that plain Java runs, forecasts of several steps, and their intervals.
 */
@NullMarked
package myrmex.learning.forecast;

import org.jspecify.annotations.NullMarked;
