/** The scheduler beside solvers, heuristics and published records. */
@NullMarked
package myrmex.benchmarks.schedule;

import org.jspecify.annotations.NullMarked;
