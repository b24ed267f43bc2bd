/** Measures Myrmex beside its peers, and writes the tables in docs/benchmarks.md. Never shipped. */
@NullMarked
package myrmex.benchmarks;

import org.jspecify.annotations.NullMarked;
