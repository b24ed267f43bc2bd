/** What the parts share: processes, instances, solvers, trials and tables. */
@NullMarked
package myrmex.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
