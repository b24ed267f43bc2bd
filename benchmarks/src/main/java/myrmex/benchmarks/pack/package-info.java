/** Packings beside first fit and CP-SAT. */
@NullMarked
package myrmex.benchmarks.pack;

import org.jspecify.annotations.NullMarked;
