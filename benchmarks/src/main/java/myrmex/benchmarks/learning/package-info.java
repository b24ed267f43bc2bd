/** Clusters, forecasts and the machine room. */
@NullMarked
package myrmex.benchmarks.learning;

import org.jspecify.annotations.NullMarked;
