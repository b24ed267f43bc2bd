/** Turns a curve's past into the features that the networks and the baselines read. */
@NullMarked
package myrmex.learning.forecast.features;

import org.jspecify.annotations.NullMarked;
