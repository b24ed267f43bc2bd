/** Measures the error of forecasts on points that no method has seen. */
@NullMarked
package myrmex.learning.forecast.evaluation;

import org.jspecify.annotations.NullMarked;
